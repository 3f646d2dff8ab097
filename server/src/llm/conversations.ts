/** Cuts a document into passages, and writes the conversation that asks about each. */
import {
  contains,
  dependenciesOf,
  type IndexedText,
  indexText,
  isLive,
  isNode,
  type Schema,
  type Sheet,
  type TextRange,
} from '#core'
import { resemblanceTo } from '#learning'
import { splitSentences } from '#text'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { latestSettled, loadLessons, within } from '../dictionaries/lessons.ts'
import { loadText } from '../documents/work.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { answerForm, answerText, instructions, type Message } from './prompt.ts'

/** In letters. A Chinese character takes a model as much room as several, and has as many more annotations. */
const passageSize = 1500
const wideCharacterSize = 3
/** Bounds what one document can cost. */
const mostPassages = 20
const examplesShown = 3
const searched = { documents: 300, characters: 150_000 }

export interface Conversation {
  /** Of the passage in its document. */
  readonly start: number
  readonly text: string
  readonly examples: number
  readonly messages: readonly Message[]
}

const sizeOf = (text: string) => text.length + (wideCharacterSize - 1) * text.replace(/[\0-\u2e7f]/g, '').length

/** Whole sentences where they fit. */
function passagesOf(text: IndexedText): TextRange[] {
  const passages: { start: number; end: number }[] = []
  const head = text.slice({ start: 0, end: Math.min(text.length, mostPassages * passageSize) })
  for (const { start, end } of splitSentences(head)) {
    const step = Math.ceil((end - start) / Math.ceil(sizeOf(text.slice({ start, end })) / passageSize))
    for (let from = start; from < end; from += step) {
      const [last, to] = [passages.at(-1), Math.min(end, from + step)]
      if (last && sizeOf(text.slice({ start: last.start, end: to })) <= passageSize) last.end = to
      else passages.push({ start: from, end: to })
    }
  }
  return passages.slice(0, mostPassages)
}

function marksWithin(sheet: Sheet, passage: TextRange): Sheet {
  const nodes = new Set(sheet.filter(mark => isNode(mark) && contains(passage, mark.span)).map(mark => mark.id))
  return sheet.filter(mark => {
    if (isNode(mark)) return nodes.has(mark.id)
    const isOutside = mark.kind === 'argument' && 'span' in mark.filler && !contains(passage, mark.filler.span)
    return !isOutside && dependenciesOf(mark).every(id => nodes.has(id))
  })
}

export async function writeConversations(
  db: Database,
  { projectId, documentId, now }: { projectId: string; documentId: string; now: number },
) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const text = indexText(fromJson((await loadText(db, documentId)).text))
  const others = (await latestSettled(db, project, now, searched.documents)).filter(({ id }) => id !== documentId)
  const ids = within(others, searched.characters).map(({ id }) => id)
  // One with disputes, or from before a label was added, would teach the model to mark too much or too little.
  const finished = (await loadLessons(db, project, schema, ids))
    .map(lesson => ({ lesson, isExact: !lesson.disputed?.length && isUpToDate(schema, lesson.schemaRevision) }))
    .flatMap(({ lesson, isExact }) => {
      const whole = indexText(lesson.text)
      const passages = isExact ? passagesOf(whole) : []
      return passages.map(range => ({ whole, text: whole.slice(range), marks: marksWithin(lesson.marks, range) }))
    })
    .filter(({ marks }) => marks.length > 0)
  const system: Message = { role: 'system', content: instructions(schema, fromJson(project.guidelines)) }

  const conversations = passagesOf(text).map((range): Conversation => {
    const passage = text.slice(range)
    const resemblance = resemblanceTo(
      passage,
      finished.map(example => example.text),
    )
    const nearest = finished
      .map(example => ({ example, worth: resemblance(example.text) }))
      .sort((a, b) => a.worth - b.worth)
      .slice(-examplesShown)
    const shown = nearest.flatMap(({ example }): Message[] => [
      { role: 'user', content: example.text },
      { role: 'assistant', content: answerText(schema, example.whole, example.marks) },
    ])
    const messages = [system, ...shown, { role: 'user', content: passage } as const]
    return { start: range.start, text: passage, examples: nearest.length, messages }
  })
  return { schema, form: answerForm(schema), conversations }
}

const isUpToDate = (schema: Schema, revision = schema.revision) =>
  schema.labels.every(label => !isLive(label) || label.since <= revision)
