import type { Generated, Insertable, Kysely, Selectable } from 'kysely'
import type {
  EncoderChoice,
  ExportSummary,
  Import,
  ImportReport,
  LossPoint,
  ModelChoice,
  ProjectSettings,
  QueueReason,
  Role,
  Run,
  RunKind,
  TextLanguage,
  WebhookEvent,
} from '#api'
import type { AnnotationSet, Change, Schema, SetStatus, Sheet, TextCorrection } from '#core'
import type { RankReason, Split } from '#learning'
import type { Problem } from '#messages'
import type { Manifest } from '#suggest'
import type { DictionaryTables } from '../dictionaries/tables.ts'
import type { LabTables } from '../lab/tables.ts'
import type { LlmTables } from '../llm/tables.ts'
import type { PredictionsTables } from '../predictions/tables.ts'
import type { SyntaxTables } from '../syntax/tables.ts'
import type { Flag, Json } from './columns.ts'

// Columns are portable: text ids, 0/1 flags, times in milliseconds, and JSON as text.

/** `user`, `account` and `session` are better-auth's; only the columns that we touch are listed. */
interface UserTable {
  id: string
  name: string
  email: string
  emailVerified: boolean
  username: string
  admin: Generated<Flag>
  disabled: Generated<Flag>
  createdAt: string
  updatedAt: string
}

interface AccountTable {
  id: string
  userId: string
  accountId: string
  providerId: string
  password: string | null
  createdAt: string
  updatedAt: string
}

/** A secret that was handed out. Only its hash is kept. */
interface TokenTable {
  id: string
  hash: string
  userId: string
  kind: 'personal' | 'reset'
  name: string
  createdAt: number
  expiresAt: number | null
}

interface ProjectTable {
  id: string
  /** Places the project's documents in the search index. */
  serial: number
  name: string
  description: string
  language: TextLanguage
  settings: Json<ProjectSettings>
  /** Documents with a higher number belong to an import that has not finished, and are hidden. */
  lastNumber: Generated<number>
  /** How many of the numbers up to the last are no longer in use. */
  deletedDocuments: Generated<number>
  schemaRevision: number
  /** Goes up whenever what a model would be trained on may have changed. */
  workRevision: Generated<number>
  /** The run whose checkpoint is in use. */
  checkpointId: string | null
  /** Failures before this time no longer delay training, because a setting that may have caused them has changed. */
  reconfiguredAt: number
  /** Documents with a higher number have yet to follow a change in how many people label them. */
  reassignedTo: number | null
  /** It is being restored or deleted. */
  hidden: Generated<Flag>
  createdAt: number
  guidelines: Json<string>
}

interface DocumentTable {
  id: string
  projectId: string
  number: number
  name: string
  /** In code points. */
  length: number
  importId: string
  split: Split
  /** Independent draws from [0, 1): its place in a random order, and whether it goes to several people. */
  orderDraw: number
  overlapDraw: number
  wanted: number
  /** The least that `wanted` may be, whatever the project's settings. */
  wantedByHand: Generated<number>
  /** How many annotators have finished it. */
  finished: number
  /** Whether it has a finished gold set. */
  gold: Flag
  excluded: Generated<Flag>
  practice: Generated<Flag>
  /** Whether a model or the lexicon has learned from it. */
  learned: Generated<Flag>
  /** Its priority in the latest ranking. */
  uncertainty: number | null
  rankedFor: RankReason | null
  /** The number of the last run that scored its uncertainty. */
  scoredBy: Generated<number>
  textRevision: Generated<number>
}

interface TextTable {
  documentId: string
  /** Of the text as it was imported. */
  digest: string
  /** The id that it had in its file. Its `name` differs if another document had that id first. */
  givenId: string | null
  /** Shared by the sentences that were cut from one text. */
  source: string | null
  /** In base64. */
  signature: string
  meta: Json<Record<string, unknown>>
  text: Json<string>
}

interface SetTable {
  documentId: string
  /** A user's id, `gold`, or an imported name (see `owners.ts`). */
  owner: string
  projectId: string
  revision: number
  status: SetStatus
  schemaRevision: number | null
  /** Whether its annotator was offered suggestions. `null` for imported work. */
  assisted: Flag | null
  /** Until then, an open set takes one of its document's places. */
  heldUntil: number
  /** Why the queue handed it out. */
  reason: QueueReason | null
  takenAt: number
  updatedAt: number
  activeMs: Generated<number>
  verdicts: Json<AnnotationSet['verdicts']>
  marks: Json<Sheet>
}

interface ChangeTable {
  documentId: string
  owner: string
  id: string
  /** The set's, just after the change. */
  revision: number
  textRevision: number
  userId: string
  at: number
  change: Json<Change>
}

interface ImportTable {
  id: string
  projectId: string
  state: Import['state']
  createdAt: number
  files: Generated<number>
  bytes: Generated<number>
  firstFile: string | null
  progress: Json<Import['progress']> | null
  report: Json<ImportReport> | null
  failure: Json<Problem> | null
}

interface RunTable {
  id: string
  projectId: string
  number: number
  mode: RunKind
  state: Run['state'] | 'finished'
  createdAt: number
  startedAt: number | null
  endedAt: number | null
  lease: Generated<number>
  leasedUntil: number | null
  workerId: string | null
  worker: string | null
  device: string | null
  /** What the project had when the run was last handed out. */
  workRevision: number
  encoder: Json<EncoderChoice>
  model: Json<ModelChoice> | null
  /** Where a checkpoint came from that was not trained here. */
  origin: string | null
  /** When a manager last put its checkpoint in use. */
  chosenAt: number | null
  baseId: string | null
  trainDocuments: number | null
  heldOutDocuments: number | null
  progress: Json<Run['progress']> | null
  scores: Json<Run['scores']> | null
  failure: Json<Problem> | null
  losses: Json<LossPoint[]>
  /** Kept while its parts are. */
  manifest: Json<Manifest> | null
}

interface WorkerTable {
  id: string
  hash: string
  name: string
  local: Flag
  device: string | null
  seenAt: number | null
}

interface CommentTable {
  id: string
  projectId: string
  documentId: string
  /** Named as a set's owner is. */
  author: string
  /** The annotation that it is about, in the set of `markOwner`. */
  markId: string | null
  markOwner: string | null
  flagged: Flag
  resolved: Generated<Flag>
  /** The first comment of its thread, which is itself if it is no reply. */
  threadId: string
  at: number
  text: Json<string>
}

interface WebhookTable {
  id: string
  projectId: string
  url: string
  events: Json<WebhookEvent[]>
  secret: string
  /** In a row. */
  failures: number
  retryAt: number
  deliveredAt: number | null
  failure: Json<Problem> | null
}

export interface Tables extends LabTables, SyntaxTables, DictionaryTables, LlmTables, PredictionsTables {
  user: UserTable
  account: AccountTable
  session: { id: string; userId: string }
  tokens: TokenTable
  settings: { name: string; value: string }
  projects: ProjectTable
  schemas: { projectId: string; revision: number; schema: Json<Schema> }
  members: { projectId: string; userId: string; role: Role }
  invitations: { id: string; hash: string; projectId: string; role: Role; expiresAt: number }
  imports: ImportTable
  uploads: { importId: string; id: string; name: string; bytes: number }
  documents: DocumentTable
  texts: TextTable
  /** `revision` is the text's, just after the correction. */
  corrections: { documentId: string; revision: number; userId: string; at: number; correction: Json<TextCorrection> }
  sets: SetTable
  /** An unfinished import's sets for documents that are already visible. */
  stagedSets: SetTable
  /** Visible once their import is done. */
  suggestions: { documentId: string; digest: string; importId: string; marks: Json<Sheet> }
  changes: ChangeTable
  comments: CommentTable
  runs: RunTable
  /** A part's file is kept while a run uses it. */
  partUses: { runId: string; hash: string }
  workers: WorkerTable
  /** Its file is kept with the checkpoints' parts, under its hash. */
  releases: {
    id: string
    projectId: string
    name: string
    createdAt: number
    hash: string
    bytes: number
    summary: Json<ExportSummary>
  }
  webhooks: WebhookTable
  deliveries: { webhookId: string; id: string; createdAt: number; body: string }
}

/** The database, or a transaction. There is one connection: inside a transaction, use only the transaction. */
export type Database = Kysely<Tables>
export type NewRow<Table extends keyof Tables> = Insertable<Tables[Table]>
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>
