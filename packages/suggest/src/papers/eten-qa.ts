/** ETEN's questions: one for each event and each role that its type allows. */
import { findSlot, type LabelId, labelName } from '#core'
import type { Tokenizer } from '#text'
import { allocate, batchesOf } from '../feeds.ts'
import type { Window } from '../layout.ts'
import { linkFeeds, type Node } from '../link-feeds.ts'
import { argumentsOf } from '../link-marks.ts'
import type { Pointed } from '../pointer.ts'
import { featureFeeds, longestOf } from '../window-feeds.ts'
import { edgeSpans } from './edges.ts'
import { isOn, type PaperReader, type PaperSetup } from './reader.ts'

/** Each of the two names in a question is cut to this many tokens, keeping its end, where such names differ. */
const nameTokens = 12
/** The most that a question adds to a window: the names, two punctuation marks and three separators. */
export const questionRoom = 2 * nameTokens + 5
const batchTokens = 2048

/** The encoder's input, `type , role ? [SEP] text`, with `[SEP]` on both sides of the trigger. */
export interface Question extends Window {
  /** The role's output. */
  readonly role: number
  /** How many tokens the names of the type and of the role have. */
  readonly names: readonly [type: number, role: number]
  /** Where each of the text's tokens lies in it. */
  readonly places: readonly number[]
}

/** Gives the questions about an event in a window. */
export function questioner(setup: PaperSetup, tokenizer: Tokenizer) {
  const { sep } = tokenizer
  const { schema, outputs } = setup
  const nameOf = (label: LabelId) => tokenizer.encode(labelName(schema, label)).ids.slice(-nameTokens)
  const [comma, questionMark] = [',', '?'].map(mark => tokenizer.encode(mark).ids.at(-1)!) as [number, number]
  const marked = isOn(setup, 'marks')

  return (event: Node, window: Window): Question[] =>
    outputs.roles.flatMap((label, role) => {
      const type = outputs.spans[event.output]!
      if (!findSlot(schema, type, label)) return []
      const [typeName, roleName] = [nameOf(type), nameOf(label)]
      const ids = [...typeName, comma, ...roleName, questionMark, sep]
      const places = Array.from(window.ids, (id, at) => {
        if (marked && window.from + at === event.first) ids.push(sep)
        const place = ids.push(id) - 1
        if (marked && window.from + at === event.last) ids.push(sep)
        return place
      })
      return { from: 0, ids: Int32Array.from(ids), role, names: [typeName.length, roleName.length], places }
    })
}

/** The arrangement of the questions' features, which training feeds beside that of the plain windows. */
export const questionSlots = { 'extra.slots': ['int32', 'questions', 'questionLength'] } as const

export const questionInputs = {
  /** For each of a question's two names, the weights that take the mean of its tokens. */
  names: ['float32', 'questions', 2, 'questionLength'],
  questionMask: ['float32', 'questions', 'questionLength', 1],
} as const

export function questionFeeds(questions: readonly Question[]) {
  const length = longestOf(questions)
  const feeds = allocate(questionInputs, { questions: questions.length, questionLength: length })
  for (const [i, { ids, names }] of questions.entries()) {
    const [type, role] = names
    const [typeAt, roleAt] = [2 * i * length, (2 * i + 1) * length + type + 1]
    feeds.names.data.fill(1 / type, typeAt, typeAt + type).fill(1 / role, roleAt, roleAt + role)
    feeds.questionMask.data.fill(1, i * length, i * length + ids.length)
  }
  return feeds
}

export const etenReader = (setup: PaperSetup): PaperReader => ({
  async link({ passages, roles, encoder, run }) {
    const { windows, events } = linkFeeds(passages, new Set())
    const ask = questioner(setup, encoder.tokenizer)
    const asked = events.map(event => ask(event.node, windows[event.row]!))
    const answers = new Map<Question, (floor: number) => Pointed[]>()
    for (const batch of batchesOf(asked.flat(), ({ ids }) => ids.length, batchTokens)) {
      const { features, slots } = featureFeeds(batch, await encoder.encode(batch))
      const scores = await run<'start' | 'end'>({ ...questionFeeds(batch), features, 'extra.slots': slots })
      for (const [i, question] of batch.entries())
        answers.set(question, floor =>
          edgeSpans(scores, i, question.places, floor, () => true).map(span => ({ ...span, output: question.role })),
        )
    }
    return events.map((event, i) => [
      event.passage,
      argumentsOf(roles, event, (floor, allowed) =>
        asked[i]!.filter(({ role }) => allowed(role)).flatMap(question => answers.get(question)!(floor)),
      ),
    ])
  },
})
