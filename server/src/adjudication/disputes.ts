import { sql } from 'kysely'
import type { AdjudicationEntry } from '#api'
import { emptySet, type Gesture } from '#core'
import { adjudicate, gestureFor, majorityChoices, settle } from '#metrics'
import type { Database, Row } from '../database/tables.ts'
import { isBlindFor, isComplete, isSettled } from '../documents/conditions.ts'
import type { Viewer } from '../documents/filter.ts'
import { excerptOf } from '../documents/list.ts'
import { goldOwner, loadAnnotators } from '../documents/owners.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { goldSet, setsOf } from '../documents/sets.ts'
import { loadDocument, workDocument } from '../documents/work.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'

export async function lineUp(db: Database, { projectId, documentId }: { projectId: string; documentId: string }) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const document = await loadDocument(db, project, documentId)
  const annotator = await loadAnnotators(db)
  const { versions } = finishedWork(schema, { ...document, sets: await setsOf(db, [documentId]).selectAll().execute() })
  return {
    document: await workDocument(db, document, await goldSet(db, project, document)),
    versions: versions.map(({ row, marks }) => ({ annotator: annotator(row.owner), marks })),
    adjudication: adjudicate(schema, versions),
  }
}

export async function listAdjudication(
  db: Database,
  input: { projectId: string; state: AdjudicationEntry['state']; offset: number; limit: number; viewer: Viewer },
) {
  const { userId, now } = input.viewer
  const project = await loadProject(db, input.projectId)
  const schema = await loadSchema(db, project)
  const annotator = await loadAnnotators(db)
  const counts = { disputed: 0, agreed: 0, gold: 0 }
  const items: AdjudicationEntry[] = []
  const ready = sql<boolean>`finished > 1 and ${isComplete} and not ${isBlindFor(userId, now)}`
  for await (const document of scanDocuments(db, project, ready)) {
    const { id, name, number, gold } = document
    const { versions } = finishedWork(schema, document)
    const disputes = adjudicate(schema, versions).disputes.length
    const state = gold ? 'gold' : disputes > 0 ? 'disputed' : 'agreed'
    if (counts[state]++ < input.offset || state !== input.state || items.length === input.limit) continue
    const annotators = versions.map(({ row }) => annotator(row.owner))
    items.push({ id, name, number, excerpt: excerptOf(document.text), annotators, disputes, state })
  }
  return { total: counts[input.state], items, counts }
}

/** Changes whenever any of a document's sets does. */
export const stateOf = (sets: readonly Pick<Row<'sets'>, 'owner' | 'revision'>[]) =>
  sets.map(({ owner, revision }) => `${owner}@${revision}`).join()

export interface Vote {
  readonly documentId: string
  /** Of the sets that voted. */
  readonly state: string
  /** It finishes the gold unless something is tied. */
  readonly gesture: Gesture
  /** The latest that any of the voters saw. */
  readonly schemaRevision: number
}

const votesAtOnce = 25

/** Gives the majority's answers, a few documents at a time, where everyone has finished and no gold is begun. */
export async function* majorityVotes(
  db: Database,
  input: { projectId: string; documentIds?: readonly string[]; now: number },
) {
  const project = await loadProject(db, input.projectId)
  const schema = await loadSchema(db, project)
  const chosen = input.documentIds && new Set(input.documentIds)
  let votes: Vote[] = []
  for await (const document of scanDocuments(db, project, sql`finished > 1 and gold = 0 and ${isSettled(input.now)}`)) {
    if (chosen?.has(document.id) === false || document.sets.some(set => set.owner === goldOwner)) continue
    const { versions } = finishedWork(schema, document)
    const adjudication = adjudicate(schema, versions)
    const choices = majorityChoices(adjudication)
    const status = settle(adjudication, choices).open.length > 0 ? 'open' : 'finished'
    const gesture: Gesture = { ...gestureFor(schema, adjudication, emptySet, choices), status }
    const schemaRevision = Math.max(...versions.map(version => version.schemaRevision ?? 0))
    votes.push({ documentId: document.id, state: stateOf(document.sets), gesture, schemaRevision })
    if (votes.length < votesAtOnce) continue
    yield votes
    votes = []
  }
  yield votes
}
