import { type Kysely, sql } from 'kysely'
import { fail } from '#messages'
import { dictionaryMigration } from '../dictionaries/tables.ts'
import { labMigration } from '../lab/tables.ts'
import { llmMigration } from '../llm/tables.ts'
import { predictionsMigration } from '../predictions/tables.ts'
import { queueMigration } from '../queue/tables.ts'
import { syntaxMigration } from '../syntax/tables.ts'
import { ofDocument, ofProject } from './columns.ts'

const setColumns = `
  "documentId" text not null references documents on delete cascade, owner text not null, "projectId" text not null,
  revision integer not null, status text not null, "schemaRevision" integer, assisted integer,
  "heldUntil" bigint not null, reason text, "takenAt" bigint not null, "updatedAt" bigint not null,
  "activeMs" bigint not null default 0, verdicts text not null, marks text not null,
  primary key ("documentId", owner)`

const ofUser = '"userId" text not null references "user" on delete cascade'
const stamps = '"createdAt" timestamp not null, "updatedAt" timestamp not null'

/** Append only: a database records how many of these it has had. Long columns come last, where scans skip them. */
const migrations: readonly (readonly string[])[] = [
  [
    `create table "user" (
      id text primary key, name text not null, email text not null unique, "emailVerified" boolean not null default false,
      image text, username text unique, admin integer not null default 0, disabled integer not null default 0, ${stamps})`,
    `create table session (
      id text primary key, ${ofUser}, token text not null unique, "expiresAt" timestamp not null,
      "ipAddress" text, "userAgent" text, ${stamps})`,
    `create table account (
      id text primary key, ${ofUser}, "accountId" text not null, "providerId" text not null, password text, scope text,
      "accessToken" text, "refreshToken" text, "idToken" text,
      "accessTokenExpiresAt" timestamp, "refreshTokenExpiresAt" timestamp, ${stamps})`,
    `create table verification (
      id text primary key, identifier text not null, value text not null, "expiresAt" timestamp not null, ${stamps})`,
    `create table tokens (
      id text primary key, hash text not null unique, ${ofUser}, kind text not null, name text not null,
      "createdAt" bigint not null, "expiresAt" bigint)`,
    'create table settings (name text primary key, value text not null)',
    `create table projects (
      id text primary key, serial integer not null unique, name text not null, description text not null,
      language text not null, settings text not null, "lastNumber" integer not null default 0,
      "deletedDocuments" integer not null default 0,
      "schemaRevision" integer not null, "workRevision" integer not null default 0, "checkpointId" text,
      hidden integer not null default 0, "reconfiguredAt" bigint not null, "createdAt" bigint not null, guidelines text not null)`,
    `create table schemas (
      ${ofProject}, revision integer not null, schema text not null, primary key ("projectId", revision))`,
    `create table members (${ofProject}, ${ofUser}, role text not null, primary key ("projectId", "userId"))`,
    `create table invitations (
      id text primary key, hash text not null unique, ${ofProject}, role text not null, "expiresAt" bigint not null)`,
    `create table imports (
      id text primary key, ${ofProject}, state text not null, "createdAt" bigint not null,
      files integer not null default 0, bytes bigint not null default 0, "firstFile" text,
      progress text, report text, failure text)`,
    `create table uploads (
      "importId" text not null references imports on delete cascade, id text not null, name text not null,
      bytes bigint not null, primary key ("importId", id))`,
    `create table documents (
      id text primary key, ${ofProject}, number integer not null, name text not null, length integer not null,
      "importId" text not null,
      split text not null, "orderDraw" double precision not null, "overlapDraw" double precision not null,
      wanted integer not null, "wantedByHand" integer not null default 0, finished integer not null, gold integer not null,
      excluded integer not null default 0, practice integer not null default 0, learned integer not null default 0,
      uncertainty double precision, "scoredBy" integer not null default 0, "textRevision" integer not null default 0,
      unique ("projectId", number))`,
    `create index pending_documents on documents ("projectId", split, "orderDraw", number, finished, wanted,
      gold, excluded, practice)
      where finished < wanted and gold = 0 and excluded = 0 and practice = 0`,
    `create index complete_documents on documents ("projectId", split, number, finished, wanted, gold, excluded, practice, id)
      where (gold = 1 or finished >= wanted) and excluded = 0 and practice = 0`,
    'create index uncertain_documents on documents ("projectId", uncertainty) where uncertainty is not null',
    `create index shared_documents on documents ("projectId", finished)
      where finished > 0 and finished < wanted and gold = 0 and excluded = 0 and practice = 0`,
    'create index set_aside_documents on documents ("projectId", number) where excluded = 1 or practice = 1',
    `create table texts (
      ${ofDocument} primary key, digest text not null, "givenId" text, source text, signature text not null, meta text not null,
      text text not null)`,
    `create table corrections (
      ${ofDocument}, revision integer not null, "userId" text not null, at bigint not null, correction text not null,
      primary key ("documentId", revision))`,
    `create table sets (${setColumns})`,
    'create index sets_by_owner on sets ("projectId", owner, status, reason)',
    'create index sets_by_time on sets ("projectId", owner, "updatedAt")',
    `create index open_sets on sets ("projectId", "heldUntil") where status = 'open'`,
    `create table "stagedSets" (${setColumns})`,
    `create table suggestions (
      ${ofDocument}, digest text not null, "importId" text not null, marks text not null,
      primary key ("documentId", digest))`,
    'create index suggestions_by_import on suggestions ("importId")',
    `create table changes (
      ${ofDocument}, owner text not null, id text not null, revision integer not null, "textRevision" integer not null,
      "userId" text not null, at bigint not null, change text not null, primary key ("documentId", owner, id))`,
    `create table comments (
      id text primary key, "projectId" text not null, ${ofDocument}, author text not null, "markId" text,
      "markOwner" text, flagged integer not null, resolved integer not null default 0, "threadId" text not null,
      at bigint not null, text text not null)`,
    `create index rechecks on sets ("projectId", owner) where reason = 'recheck'`,
    'create index comments_by_document on comments ("documentId")',
    `create table runs (
      id text primary key, ${ofProject}, number integer not null, mode text not null, state text not null,
      "createdAt" bigint not null, "startedAt" bigint, "endedAt" bigint, lease integer not null default 0,
      "leasedUntil" bigint, "workerId" text, worker text, device text, "workRevision" integer not null,
      encoder text not null, "baseId" text, "trainDocuments" integer, "heldOutDocuments" integer, progress text,
      scores text, failure text, losses text not null, manifest text, unique ("projectId", number))`,
    'create index runs_by_state on runs (state)',
    `create table "partUses" (
      "runId" text not null references runs on delete cascade, hash text not null, primary key ("runId", hash))`,
    `create table workers (
      id text primary key, hash text not null unique, name text not null, local integer not null, device text,
      "seenAt" bigint)`,
    `create table releases (
      id text primary key, ${ofProject}, name text not null, "createdAt" bigint not null, hash text not null,
      bytes bigint not null, summary text not null, unique ("projectId", name))`,
    `create table webhooks (
      id text primary key, ${ofProject}, url text not null, events text not null, secret text not null,
      failures integer not null, "retryAt" bigint not null, "deliveredAt" bigint, failure text)`,
    `create table deliveries (
      "webhookId" text not null references webhooks on delete cascade, id text not null, "createdAt" bigint not null,
      body text not null, primary key ("webhookId", id))`,
    // The one table that needs another form on another database; see documents/search.ts.
    `create virtual table search using fts5(terms, content='', contentless_delete=1, tokenize='ascii', prefix='1')`,
  ],
  ['alter table projects add column "reassignedTo" integer'],
  queueMigration,
  labMigration,
  syntaxMigration,
  dictionaryMigration,
  llmMigration,
  predictionsMigration,
]

/** Says how many migrations a database has had. Refuses one that a later release has changed. */
export async function checkVersion<Tables>(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql`select number from migrations`.execute(db)
  return rows.length > migrations.length ? fail('database.newer') : rows.length
}

/** Whether an earlier release wrote it, so that `migrate` will change it. */
export async function isOutdated<Tables>(db: Kysely<Tables>) {
  const isNew = (await db.introspection.getTables()).length === 0
  return !isNew && (await checkVersion(db)) < migrations.length
}

/** Brings the tables up to date, all or nothing. */
export function migrate<Tables>(db: Kysely<Tables>): Promise<void> {
  return db.transaction().execute(async tx => {
    await sql`create table if not exists migrations (number integer primary key)`.execute(tx)
    for (let number = await checkVersion(tx); number < migrations.length; number++) {
      for (const statement of migrations[number]!) await sql.raw(statement).execute(tx)
      await sql`insert into migrations values (${number + 1})`.execute(tx)
    }
  })
}
