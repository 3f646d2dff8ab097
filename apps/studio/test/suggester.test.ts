import { expect, test, vi } from 'vitest'
import type { WorkDocument } from '#api'
import { emptySet, type Mark, reviewSuggestions, type Schema, type Sheet } from '#core'
import type { ModelHost, Question } from '../src/suggestions/protocol.ts'
import { Suggester } from '../src/suggestions/suggester.ts'
import { labels } from './editor-support.ts'

const schema: Schema = { revision: 0, labels }
const documentOf = (id: string, text = id, more: Partial<WorkDocument> = {}): WorkDocument => ({
  ...{ id, name: id, number: 1, text, textRevision: 0, meta: {}, excluded: false },
  ...{ set: emptySet, editable: true, assisted: true, suggestions: [] },
  ...more,
})

/** A model that gives each event the character before its trigger as its place, and never finishes a long text. */
function start() {
  const asked: string[] = []
  const state = { checkpointId: 'c1' }
  const roleFor = (event: Mark): Sheet =>
    event.kind === 'event'
      ? [
          {
            kind: 'argument',
            id: `a${event.id}`,
            label: 'where',
            event: event.id,
            filler: { span: { start: event.span.start - 1, end: event.span.start } },
            score: 0.9,
          },
        ]
      : []
  const host: ModelHost = {
    load: async () => ({ checkpointId: state.checkpointId, runNumber: 1, backend: 'wasm' }),
    suggest({ text, given }: Question) {
      asked.push(`${state.checkpointId} ${text.slice(0, 4)}`)
      return text.length > 10_000
        ? new Promise(() => undefined)
        : Promise.resolve([...given, ...given.flatMap(roleFor)])
    },
    close: () => undefined,
  }
  const suggester = new Suggester('p', host, () => schema)
  function inHand(document: WorkDocument, marks: Sheet = []) {
    const sources = suggester.store.getState().findings.get(document.id)?.sources ?? []
    const set = { ...emptySet, marks }
    return {
      document: { ...document, set },
      review: reviewSuggestions({ schema, textLength: document.text.length }, set, sources),
    }
  }
  return { asked, state, suggester, inHand }
}

test('a new checkpoint reads the documents ahead again, but not the one in hand or an unassisted one', async () => {
  const { asked, state, suggester, inHand } = start()
  const ahead = [documentOf('bare', 'bare', { assisted: false }), documentOf('next')]
  await suggester.wish({ checkpointId: 'c1', inHand: inHand(documentOf('here')), ahead })
  state.checkpointId = 'c2'
  await suggester.wish({ checkpointId: 'c2' })
  expect(asked).toEqual(['c1 here', 'c1 next', 'c2 next'])
})

test("the roles suggested for the annotator's trigger follow it when it moves", async () => {
  const { suggester, inHand } = start()
  const document = documentOf('abcdefgh')
  await suggester.wish({ inHand: inHand(document) })
  for (const at of [2, 5]) {
    const marks: Sheet = [{ kind: 'event', id: 'e', label: 'injury', span: { start: at, end: at + 1 } }]
    await suggester.wish({ inHand: inHand(document, marks) })
    expect(inHand(document, marks).review.open).toMatchObject([{ event: 'e', filler: { span: { end: at } } }])
  }
})

test('a long document that has been left does not hold up the next', async () => {
  const { asked, suggester, inHand } = start()
  void suggester.wish({ inHand: inHand(documentOf('long', 'long'.repeat(5000))) })
  await vi.waitFor(() => expect(asked).toEqual(['c1 long']))
  await suggester.wish({ inHand: inHand(documentOf('next')) })
  expect(asked).toEqual(['c1 long', 'c1 next'])
})
