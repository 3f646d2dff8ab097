import { mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { checkMarks, indexText, isNode, marksOf } from '#core'
import { inferSchema, readCorpus, sourceOf } from '#formats'
import { meanF1, scoreSheet, sumLayerTallies } from '#metrics'
import { loadModel, parseManifest } from '#suggest'
import { openDevice, rankPool, runJob } from '#trainer'
import { labelledReports, toJsonl } from '../../../e2e/support/reports.ts'
import { assess } from '../src/assess.ts'
import { pruneFeatureCache } from '../src/feature-cache.ts'
import { writeTinyEncoder } from './tiny-encoder.ts'

const folder = mkdtempSync(join(tmpdir(), 'spanloop-'))
const cacheDir = join(folder, 'cache')
const stored = new Map()
const parts = {
  read: async ({ hash }) => stored.get(hash),
  write: async ({ hash }, bytes) => void stored.set(hash, bytes),
}

async function examplesOf(lines) {
  const examples = []
  for await (const { record } of readCorpus([sourceOf('reports.jsonl', Buffer.from(toJsonl(lines)))]))
    if (record) examples.push(record)
  return examples
}

const [train, heldOut] = [await examplesOf(labelledReports(60)), await examplesOf(labelledReports(12, 2))]
const schema = inferSchema(train)
const job = { mode: 'quick', encoder: { name: join(folder, 'encoder') }, seed: 0, schema, train, heldOut }
const surroundings = { parts, device: 'cpu', cacheDir, threads: 1 }
const run = (changes, more) => runJob({ ...job, ...changes }, { ...surroundings, ...more })
const load = async (manifest, previous) => loadModel(await openDevice('cpu', 1), manifest, parts.read, previous)
const f1Of = (sheets, gold) => meanF1(sumLayerTallies(sheets.map((sheet, i) => scoreSheet(schema, gold[i], sheet))))
const cachedFiles = () => readdirSync(cacheDir, { recursive: true }).filter(name => /[\\/][0-9a-f]{32}$/.test(name))

const progress = []
await writeTinyEncoder(
  job.encoder.name,
  [...train, ...heldOut].map(({ text }) => text),
)
const pool = [heldOut[0], { id: 'odd', text: '受伤县地人，火发震灾生' }, { id: 'blank', text: ' ' }]
const quick = await run({ pool }, { onProgress: found => progress.push(found) })
const model = await load(quick.manifest)
afterAll(() => rmSync(folder, { recursive: true }))

describe('a quick run', () => {
  test('learns every layer, and the stored parts give the scores that it reported', async () => {
    const { manifest } = quick
    expect(parseManifest(JSON.parse(JSON.stringify(manifest)))).toEqual(manifest)
    expect(manifest.trainedOn.toSorted()).toEqual(train.map(({ id }) => id).sort())
    expect(meanF1(manifest.scores.layers)).toBeGreaterThan(0.95)
    expect(f1Of(await model.suggestAll(heldOut.map(({ text }) => ({ text }))), heldOut)).toBeGreaterThan(0.95)
  })

  test('reports a falling loss', () => {
    const losses = progress.filter(({ loss }) => loss !== undefined)
    expect(losses.at(-1).done).toBe(losses.at(-1).total)
    expect(losses.at(-1).loss).toBeLessThan(losses[0].loss / 10)
  })

  test('ranks a text unlike those that it learned first, and a blank one last', async () => {
    const ranked = await rankPool({ ...job, pool }, quick.manifest, surroundings)
    expect([ranked[0].id, ranked.at(-1).id]).toEqual(['odd', 'blank'])
  })

  test('predicts with the same thresholds whatever is shown to annotators', async () => {
    const { calibration } = quick.manifest
    const labels = { ...calibration.labels, 'entity:Place': { slope: 1, shift: 0, threshold: null } }
    const muted = await load({ ...quick.manifest, calibration: { ...calibration, labels } })
    const [{ text }] = heldOut
    expect(await muted.suggest(text)).toEqual(await model.suggest(text))
    const shown = (await muted.suggest(text, { forAnnotators: true })).filter(mark => isNode(mark) && mark.score >= 0.5)
    expect(shown.map(mark => mark.kind)).toEqual(['event', 'event'])
  })

  test('gives the same checkpoint again from the cache, also when a cached file is cut short', async () => {
    truncateSync(join(cacheDir, cachedFiles()[0]), 6)
    const { manifest } = await run({ heldOut: heldOut.slice(0, 9) })
    expect(manifest.parts.encoder).toEqual(quick.manifest.parts.encoder)
    expect(manifest.scores).toBeUndefined()
    const again = await run({ heldOut: [] })
    expect(again.manifest.parts).toEqual(manifest.parts)
  })
})

describe('a loaded model', () => {
  test('labels a long text to its end, with valid marks that astral characters do not shift', async () => {
    const text = Array.from({ length: 20 }, () => heldOut.map(each => each.text).join('\n')).join('\n')
    const indexed = indexText(text)
    expect(indexed.length).toBeLessThan(text.length)
    const sheet = await model.suggest(text)
    expect(checkMarks({ schema, textLength: indexed.length }, sheet)).toBeUndefined()
    const triggers = marksOf(sheet, 'event').map(({ span }) => indexed.slice(span))
    expect(triggers).toHaveLength(2 * 20 * heldOut.length)
    expect(new Set(triggers)).toEqual(new Set(['地震', '火灾', '受伤']))
  })

  test("links an annotator's own spans, two events on one trigger included, and does not repeat them", async () => {
    const [{ text, marks }] = heldOut
    const given = marks.filter(isNode)
    const twin = { ...marksOf(given, 'event')[0], id: 'twin' }
    const sheet = await model.suggest(text, { given: [...given, twin] })
    expect(sheet.filter(isNode)).toEqual([...given, twin])
    const filled = marksOf(sheet, 'argument').filter(({ label }) => label === 'role:Where')
    expect(filled.map(({ event, filler }) => [event, filler]).sort()).toEqual([
      ['e1', { ref: 't1' }],
      ['twin', { ref: 't1' }],
    ])
  })

  test("follows today's schema after a merge and a removal", async () => {
    const changes = { 'event:Fire': { mergedInto: 'event:Quake' }, 'relation:Causal': { removed: true } }
    const today = { revision: 1, labels: schema.labels.map(label => ({ ...label, ...changes[label.id] })) }
    const sheets = await model.suggestAll(
      heldOut.map(({ text }) => ({ text })),
      { schema: today },
    )
    const labels = new Set(sheets.flat().map(({ label }) => label))
    expect(labels).toEqual(new Set(['entity:Place', 'event:Quake', 'event:Injury', 'role:Where', 'role:Victim']))
  })

  test('suggests nothing for a blank text', async () => {
    expect(await model.suggest(' \n')).toEqual([])
  })
})

test('a full run tunes the encoder; a quick run keeps it, and a browser would fetch only the heads', async () => {
  const full = await run({ mode: 'full', current: quick.manifest })
  expect(full.manifest.parts.encoder).not.toEqual(quick.manifest.parts.encoder)
  expect(meanF1(full.manifest.scores.layers)).toBeGreaterThan(0.95)
  expect(full.heldOut.current).toHaveLength(heldOut.length)
  await expect(load({ ...quick.manifest, parts: full.manifest.parts })).rejects.toThrow('another encoder')

  const { manifest } = await run({ current: full.manifest, train: train.slice(0, 30) })
  expect(manifest.trainedOn).toHaveLength(train.length)
  const fetched = []
  const read = part => fetched.push(part) && parts.read(part)
  const next = await loadModel(await openDevice('cpu', 1), manifest, read, await load(full.manifest))
  expect(fetched).toEqual([manifest.parts.spanHead, manifest.parts.linkHead])
  expect(f1Of([await next.suggest(heldOut[0].text)], heldOut)).toBe(1)
})

test('a large project goes on from the current heads, in a bounded number of steps', async () => {
  const losses = []
  const onProgress = found => found.loss !== undefined && losses.push(found)
  await run({ current: quick.manifest, train: await examplesOf(labelledReports(1500, 3)), heldOut: [] }, { onProgress })
  expect(losses[0].total).toBeLessThanOrEqual(400)
  expect(losses[0].loss).toBeLessThan(progress.find(({ loss }) => loss).loss / 10)
})

test('a run that is stopped, or has nothing to learn, stores nothing', async () => {
  const stop = new AbortController()
  const untouched = { ...parts, write: () => expect.unreachable() }
  const onProgress = ({ loss }) => loss && stop.abort()
  await expect(run({}, { parts: untouched, signal: stop.signal, onProgress })).rejects.toThrow('aborted')
  const bare = train.map(example => ({ ...example, marks: [] }))
  await expect(run({ train: bare }, { parts: untouched })).rejects.toThrow('nothing to learn')
})

test('no document is scored with thresholds that it helped to set', () => {
  // One document is mostly entities that the model barely sees. Its own say would lower the threshold and find them.
  const entity = (i, score) => ({
    kind: 'entity',
    id: `t${i}`,
    label: 'entity:Place',
    span: { start: i, end: i + 1 },
    score,
  })
  const sheetOf = (count, score) => Array.from({ length: count }, (_, i) => entity(i, score))
  const suggested = Array.from({ length: 12 }, (_, i) => (i === 0 ? sheetOf(100, 0.15) : sheetOf(1, 0.9)))
  const { thresholds, tallies } = assess(
    schema,
    suggested.map((marks, i) => ({ id: `d${i}`, marks })),
    suggested,
  )
  expect(thresholds.span).toBeLessThan(0.15)
  expect(tallies[0].entity).toEqual({ hits: 0, spurious: 0, missed: 100 })
})

test('pruning keeps the feature cache within its limit', () => {
  const before = cachedFiles().length
  pruneFeatureCache(cacheDir, 20_000)
  expect(cachedFiles().length).toBeGreaterThan(0)
  expect(cachedFiles().length).toBeLessThan(Math.min(before, 100))
})
