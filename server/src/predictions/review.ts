/** The tasks behind the table of predictions: finding them, and working out edits. */
import { sql } from 'kysely'
import type { PredictionEdit, PredictionFilter, Quote } from '#api'
import {
  compareRanges,
  currentId,
  dependenciesOf,
  groupBy,
  type IndexedText,
  indexMarks,
  indexText,
  type Mark,
  type MarkIndex,
  type Schema,
  type Sheet,
} from '#core'
import { fail } from '#messages'
import { cleanPhrases, compileDictionaries, type Dictionary, fitSheet } from '#suggest'
import { batchSize } from '../database/batches.ts'
import { type Json, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { projectDictionaries } from '../dictionaries/store.ts'
import { wordsKey } from '../explore/names.ts'
import type { Viewed } from '../explore/viewed.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { quoteOf, spansOf } from './quotes.ts'
import { isShownTo, scanPredictions } from './store.ts'

const listedChanges = 30

/** What a mark says itself: an argument's filler without its trigger. */
function wordsOf(text: IndexedText, mark: Mark, index: MarkIndex): string {
  const spans = spansOf(mark, index).slice(mark.kind === 'argument' ? 1 : 0)
  return spans.map(text.slice).join(' → ')
}

/** Each document in which something is selected, with those marks. */
async function* select(db: Database, { projectId, selection, viewer }: Viewed<Omit<PredictionEdit, 'action'>>) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const picked = Array.isArray(selection) ? groupBy(selection, address => address.documentId) : undefined
  if (picked?.size === 0) return
  const { label, phrase, below }: PredictionFilter = Array.isArray(selection) ? {} : selection
  const [wantedLabel, wantedWords] = [label && currentId(schema, label), phrase && wordsKey(phrase)]
  const among = picked ? sql`id in (${sql.join([...picked.keys()])})` : sql`true`
  for await (const document of scanPredictions(db, project, schema, sql`${among} and ${isShownTo(viewer)}`)) {
    const [text, index] = [indexText(document.text), indexMarks(document.marks)]
    const ids = picked && new Set(picked.get(document.id)!.map(address => address.markId))
    const chosen = document.marks.filter(
      mark =>
        (!ids || ids.has(mark.id)) &&
        (!wantedLabel || mark.label === wantedLabel) &&
        (below === undefined || scoreOf(mark) < below) &&
        (!wantedWords || wordsKey(wordsOf(text, mark, index)).includes(wantedWords)),
    )
    if (chosen.length > 0) yield { schema, document, text, index, chosen }
  }
}

const scoreOf = (mark: Mark) => mark.score ?? 1

type ListRequest = PredictionFilter & { projectId: string; offset: number; limit: number; weakestFirst: boolean }

export async function listPredictions(
  db: Database,
  { projectId, offset, limit, weakestFirst, viewer, ...selection }: Viewed<ListRequest>,
) {
  const end = offset + limit
  let total = 0
  /** By score, the weakest so far. Otherwise only the page. */
  let kept: { mark: Mark; quote(): Quote }[] = []
  const weakest = () => kept.sort((a, b) => scoreOf(a.mark) - scoreOf(b.mark)).slice(0, end)
  for await (const { document, text, index, chosen } of select(db, { projectId, selection, viewer })) {
    const first = total
    total += chosen.length
    if (!weakestFirst && (total <= offset || first >= end)) continue
    // An event's arguments follow it.
    const startOf = (mark: Mark) => spansOf(mark, index)[0] ?? { start: 0, end: 0 }
    const lines = chosen
      .sort((a, b) => compareRanges(startOf(a), startOf(b)))
      .map(mark => ({ mark, quote: () => quoteOf(document, text, mark, index) }))
    for (const line of weakestFirst ? lines : lines.slice(Math.max(0, offset - first), end - first)) kept.push(line)
    if (kept.length > 4 * end) kept = weakest()
  }
  const page = weakestFirst ? weakest().slice(offset) : kept
  return {
    total,
    items: page.map(({ mark, quote }) => ({ ...quote(), score: scoreOf(mark), edited: !!mark.origin?.edited })),
  }
}

type Editor = (schema: Schema, text: string, marks: Sheet, chosen: ReadonlySet<string>) => Sheet

const withoutChosen: Editor = (_schema, _text, marks, chosen) => {
  const spans = indexMarks(marks)
  return marks.flatMap((mark): Mark | [] => {
    if (chosen.has(mark.id)) return []
    // An entity of the wrong type may still be the right argument.
    if (mark.kind === 'argument' && 'ref' in mark.filler && chosen.has(mark.filler.ref) && !chosen.has(mark.event))
      return { ...mark, filler: { span: spansOf(mark, spans)[1]! } }
    return dependenciesOf(mark).some(id => chosen.has(id)) ? [] : mark
  })
}

async function editorFor(db: Database, { projectId, action }: PredictionEdit): Promise<Editor> {
  if (action.kind === 'delete') return withoutChosen
  const { complete, trim, phrases, pattern } = action
  const stored = await projectDictionaries(db, projectId)
  const dictionaries: Dictionary[] = [
    ...action.dictionaries.map(name => stored.find(each => each.name === name) ?? fail('request.notFound')),
    { kind: 'phrases', name: '', phrases: cleanPhrases(phrases) },
    ...(pattern ? [{ kind: 'pattern', name: pattern, pattern } as const] : []),
  ]
  const match = compileDictionaries(dictionaries)
  return (schema, text, marks, chosen) => {
    const unmoved = new Set(marks)
    return fitSheet(schema, marks, match(text), { complete, trim, only: mark => chosen.has(mark.id) }).map(mark =>
      chosen.has(mark.id) && !unmoved.has(mark) ? { ...mark, origin: { kind: 'model', edited: true } } : mark,
    )
  }
}

/** Each document that the edit changes, with its new marks, and what became of each mark that moved or went. */
async function* edited(db: Database, edit: Viewed<PredictionEdit>) {
  const editor = await editorFor(db, edit)
  for await (const { schema, document, text, index, chosen } of select(db, edit)) {
    const marks = editor(schema, document.text, document.marks, new Set(chosen.map(mark => mark.id)))
    const now = indexMarks(marks)
    const changes = document.marks.flatMap(mark => {
      const next = now.get(mark.id)
      if (next === mark) return []
      const [before, after] = [wordsOf(text, mark, index), next ? wordsOf(text, next, now) : null]
      return before === after ? [] : { label: mark.label, before, after }
    })
    if (changes.length > 0) yield { document, marks, changes }
  }
}

export async function previewPredictionEdit(db: Database, edit: Viewed<PredictionEdit>) {
  const alike = new Map<string, { label: string; before: string; after: string | null; count: number }>()
  let changed = 0
  for await (const { changes } of edited(db, edit))
    for (const change of changes) {
      const key = JSON.stringify(change)
      alike.set(key, { ...change, count: (alike.get(key)?.count ?? 0) + 1 })
      changed++
    }
  return { changed, changes: [...alike.values()].sort((a, b) => b.count - a.count).slice(0, listedChanges) }
}

/** The rows to write, a batch at a time. */
export async function* planPredictionEdit(db: Database, edit: Viewed<PredictionEdit>) {
  let batch: { documentId: string; previous: Json<Sheet>; marks: Json<Sheet>; changed: number }[] = []
  for await (const { document, marks, changes } of edited(db, edit)) {
    batch.push({ documentId: document.id, previous: document.stored, marks: toJson(marks), changed: changes.length })
    if (batch.length < batchSize) continue
    yield batch
    batch = []
  }
  yield batch
}
