import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { indexText, marksOf } from '#core'
import { featuresInput, lessonOf, outputsOf, papers, passageOf, Weights } from '#models'
import { layOut, loadModel, models, paperReaders, questioner } from '#suggest'
import { toOnnx } from '#tensor'
import { createTokenizer } from '#text'
import { hashOf, openDevice, runJob } from '#trainer'
import { loadEncoder } from '../src/encoder/index.ts'
import { fewSentences } from './few-sentences.ts'
import { writeTinyEncoder } from './tiny-encoder.ts'

const folder = mkdtempSync(join(tmpdir(), 'spanloop-'))
afterAll(() => rmSync(folder, { recursive: true }))
const { examples, schema, vocabulary } = await fewSentences()
const encoder = { name: await writeTinyEncoder(join(folder, 'encoder'), vocabulary, { gain: 1.5 }) }
const tokenizer = createTokenizer((await loadEncoder(encoder, { cacheDir: folder })).tokenizerJson)
const outputs = outputsOf(schema)
const idOf = name => schema.labels.find(label => label.name === name).id
const layoutOf = text => layOut(tokenizer, text, { target: 1, max: 100 })
const setupOf = (settings = {}, more = {}) => ({ schema, outputs, settings, dictionaries: [], ...more })

const stored = new Map()
const parts = {
  read: async ({ hash }) => stored.get(hash),
  write: async ({ hash }, bytes) => void stored.set(hash, bytes),
}
const settings = { width: 32, epochs: 100, rate: 0.01, dropout: 0 }
const job = { mode: 'quick', settings, encoder, seed: 0, schema, train: examples, heldOut: [] }
const train = async changes =>
  (await runJob({ ...job, ...changes }, { parts, device: 'cpu', threads: 1, cacheDir: folder })).manifest
const load = async manifest => loadModel(await openDevice('cpu', 1), manifest, parts.read)

describe('a switch', () => {
  const ruled = {
    ...schema,
    rules: [
      { kind: 'pair', from: idOf('Quake'), to: idOf('Injury'), never: [`<${idOf('Causal')}`] },
      { kind: 'chain', first: `>${idOf('Causal')}`, second: `>${idOf('Causal')}`, oneOf: [`>${idOf('Causal')}`] },
    ],
  }
  /** These act outside the graph, and are tested below. */
  const outside = ['cleanUp', 'marks', 'rules']
  function lossGraph(name, chosen) {
    const paper = papers[name](setupOf({ width: 16, ...chosen }, { schema: ruled }))
    return hashOf(toOnnx({ loss: paper.loss(new Weights({ seed: 0 }), featuresInput(8)) }))
  }

  test.each(Object.keys(papers))('of %s changes its loss, each in its own way', name => {
    const { switches, lstm, ablations } = models[name]
    const off = Object.keys(switches).filter(each => !outside.includes(each))
    const variants = [{}, ...off.map(each => ({ without: [each] })), ...(lstm ? [{ lstmLayers: 2 }] : [])]
    expect(new Set(variants.map(each => lossGraph(name, each))).size).toBe(variants.length)
    expect(Object.keys(switches)).toEqual(expect.arrayContaining(ablations.flatMap(each => each.without ?? [])))
  })

  test('that the model lacks is refused, as is a model with nothing to learn', async () => {
    await expect(train({ model: 'sskem', settings: { without: ['relu'] } })).rejects.toThrow(/no switch named "relu"/)
    const entities = { ...schema, labels: schema.labels.filter(({ kind }) => kind === 'entity') }
    const marked = examples.map(each => ({ ...each, marks: marksOf(each.marks, 'entity') }))
    await expect(train({ model: 'eten-qa', schema: entities, train: marked })).rejects.toThrow(/nothing to learn here/)
  })
})

describe('eten-qa', () => {
  const [example] = examples
  const lesson = lessonOf(schema, outputs, example, layoutOf(example.text))
  const [window] = lesson.layout.windows
  const quake = lesson.nodes.get(0).find(node => node.label === idOf('Quake'))
  const ids = text => [...tokenizer.encode(text).ids]
  const { sep } = tokenizer

  test("asks about the roles of the event's type, with the trigger between separators", () => {
    const asked = questioner(setupOf(), tokenizer)(quake, window)
    expect(asked.map(({ role }) => outputs.roles[role]).sort()).toEqual([idOf('When'), idOf('Where')].sort())
    const where = asked.find(({ role }) => outputs.roles[role] === idOf('Where'))
    const text = [...ids('甲县发生'), sep, ...ids('地震'), sep, ...ids('，3人受伤。')]
    expect([...where.ids]).toEqual([...ids('Quake,Where?'), sep, ...text])
    expect(where.places.map(place => where.ids[place])).toEqual([...window.ids])
  })

  test('leaves the text as it is without marks', () => {
    const [plain] = questioner(setupOf({ without: ['marks'] }), tokenizer)(quake, window)
    expect([...plain.ids.subarray(plain.ids.indexOf(sep) + 1)]).toEqual([...window.ids])
  })

  test('asks every question that has an answer, and a sample of the rest', () => {
    const count = chance =>
      papers['eten-qa'](setupOf()).teach([passageOf(lesson, 0, 1)], { tokenizer, random: () => chance }).extras.length
    expect([count(0.99), count(0)]).toEqual([2, 4])
  })
})

test('cwef-gcn completes and trims the triggers that it finds, and leaves those that are given', () => {
  const dictionaries = [{ kind: 'phrases', name: 'quakes', label: idOf('Quake'), phrases: ['地震'] }]
  const event = (id, start, end, score) => ({ kind: 'event', id, label: idOf('Quake'), span: { start, end }, score })
  const found = [event('short', 0, 1, 0.9), event('long', 3, 7, 0.9), event('given', 8, 9)]
  const tidied = chosen =>
    paperReaders['cwef-gcn'](setupOf(chosen, { dictionaries })).tidy(found, layoutOf('地震，发生地震，地震'), schema)
  expect(tidied().map(({ span }) => [span.start, span.end])).toEqual([
    [0, 2],
    [5, 7],
    [8, 9],
  ])
  expect(tidied({ without: ['cleanUp'] })).toEqual(found)
})

describe('sskem', async () => {
  const places = { kind: 'phrases', name: 'places', phrases: ['东岭县', '东岭县水文站'] }
  const filler = Array.from({ length: 23_000 }, (_, i) => `地名${i}号`)
  const manifest = await train({
    model: 'sskem',
    dictionaries: [{ ...places, phrases: [...places.phrases, ...filler] }],
  })
  function relationsIn(text, sheet) {
    const { slice } = indexText(text)
    const wordsOf = id => slice(sheet.find(mark => mark.id === id).span)
    const found = marksOf(sheet, 'relation').filter(({ label }) => label === idOf('In'))
    return found.map(({ from, to }) => `${wordsOf(from)} in ${wordsOf(to)}`)
  }

  test("marks where the lexicon's entries start, go on and end, nested ones too", () => {
    const layout = layoutOf('在东岭县水文站')
    const reader = paperReaders.sskem(setupOf({}, { dictionaries: [places] }))
    expect([...reader.tokenFeeds([{ layout, window: layout.windows[0] }]).lexicon.data]).toEqual([0, 5, 4, 6, 4, 4, 6])
  })

  test('finds each relation across sentences once in a text of 3,500 characters', async () => {
    const text = `${examples[3].text}${'3人受伤。'.repeat(4)}`.repeat(100)
    expect(text.length).toBe(3500)
    const sheet = await (await load(manifest)).suggest(text)
    expect(relationsIn(text, sheet)).toEqual(Array(100).fill('南山站 in 西河市'))
    const within = await load({ ...manifest, settings: { without: ['segments'] } })
    expect(relationsIn(text, await within.suggest(text))).toEqual([])
  })

  test("adds the relation that a rule of today's schema demands", async () => {
    const { text } = examples[4]
    const rules = [{ kind: 'pair', from: idOf('Station'), to: idOf('Place'), oneOf: [`>${idOf('In')}`] }]
    const suggest = async chosen =>
      (await load({ ...manifest, settings: chosen })).suggest(text, { schema: { ...schema, rules } })
    expect(relationsIn(text, await suggest({}))).toEqual(['北湖站 in 丁村'])
    expect(relationsIn(text, await suggest({ without: ['rules'] }))).toEqual([])
  })
})
