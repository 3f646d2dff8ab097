import { expect, test } from 'vitest'
import type { WorkDocument } from '#api'
import { emptySet, type Schema } from '#core'
import { Lexicon } from '#suggest'
import { Hinter } from '../src/suggestions/hinter.ts'
import { labels } from './editor-support.ts'

const schema: Schema = { revision: 0, labels }
const documentOf = (id: string, more: Partial<WorkDocument> = {}): WorkDocument => ({
  ...{ id, name: id, number: 1, text: '甲县乙村', textRevision: 0, meta: {}, excluded: false },
  ...{ set: emptySet, editable: true, assisted: true, suggestions: [] },
  ...more,
})

test('a newer lexicon reaches the documents ahead, and the one in hand until its annotator has begun', async () => {
  const server = new Lexicon(schema)
  const hinter = new Hinter({
    schema: () => schema,
    fetch: async () => ({ versions: { lexicon: '', dictionaries: '' }, lexicon: server.toJSON(), dictionaries: [] }),
    host: { hints: async (text, { lexicon }) => new Lexicon(schema, undefined, lexicon).hints(text), close() {} },
  })
  const [here, next, bare] = [documentOf('here'), documentOf('next'), documentOf('bare', { assisted: false })]
  async function countsAfterLearning(text: string) {
    server.learn([{ text, marks: [{ kind: 'entity', id: 'a', label: 'place', span: { start: 0, end: 2 } }] }])
    await hinter.refresh()
    return [here, next, bare].map(document => hinter.hintsOn(document)?.nodes.length)
  }

  await hinter.wish(here, [bare, next])
  expect(await countsAfterLearning('甲县')).toEqual([1, 1, undefined])
  expect(await countsAfterLearning('乙村')).toEqual([2, 2, undefined])
  await hinter.wish({ ...here, set: { ...emptySet, revision: 1 } }, [bare, next])
  expect(await countsAfterLearning('县乙')).toEqual([2, 3, undefined])
})
