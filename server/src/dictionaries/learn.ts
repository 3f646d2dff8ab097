import { compileLabelled, isDueAfresh, Lexicon, type LexiconData } from '#suggest'
import type { Database } from '../database/tables.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { newId } from '../secrets.ts'
import { latestSettled, loadLessons, within } from './lessons.ts'
import { dictionariesVersion, labelledDictionaries } from './store.ts'

/** The lexicon learns from this much of the latest work. By then the model has long been the better teacher. */
const memory = { documents: 4000, characters: 500_000 }

export interface LearnedLexicon {
  readonly version: string
  readonly data: LexiconData
  /** The stamp of each document that it has learned from. */
  readonly documents: ReadonlyMap<string, string>
  /** How many of them were there when it was last learned afresh. */
  readonly inOneGo: number
  /** The schema and the dictionaries that it was learned under. */
  readonly rules: string
  /** The documents that it had no room for then. */
  readonly passedOver: ReadonlySet<string>
}

/** Adds to `earlier` what has been finished since. It starts afresh if anything that it learned from has changed. */
export async function learnLexicon(
  db: Database,
  { projectId, now, earlier }: { projectId: string; now: number; earlier?: LearnedLexicon },
): Promise<LearnedLexicon> {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const rules = `${schema.revision}.${await dictionariesVersion(db, projectId)}`
  // Long enough to hold all that `earlier` has learned, unless it is due afresh anyway.
  const latest = await latestSettled(db, project, now, 1.25 * memory.documents)
  const added = latest.filter(({ id }) => !earlier?.documents.has(id) && !earlier?.passedOver.has(id))
  const kept = latest.filter(({ id, stamp }) => earlier?.documents.get(id) === stamp)
  const isSound = earlier?.rules === rules && kept.length === earlier.documents.size
  const fits = within(added, memory.characters / 10).length === added.length
  const base = isSound && fits && !isDueAfresh(earlier.inOneGo, kept.length + added.length - earlier.inOneGo) && earlier
  if (base && added.length === 0) return base

  const fresh = base ? added : within(latest.slice(0, memory.documents), memory.characters)
  const ids = fresh.map(({ id }) => id).reverse()
  const lexicon = new Lexicon(
    schema,
    compileLabelled(await labelledDictionaries(db, projectId)),
    base ? base.data : undefined,
  )
  const documents = new Map([...(base ? kept : []), ...fresh].map(({ id, stamp }) => [id, stamp]))
  return {
    version: newId(),
    data: lexicon.learn(await loadLessons(db, project, schema, ids)).toJSON(),
    documents,
    inOneGo: base ? base.inOneGo : fresh.length,
    rules,
    passedOver: base ? base.passedOver : new Set(latest.map(({ id }) => id).filter(id => !documents.has(id))),
  }
}
