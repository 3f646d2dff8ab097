import { execFileSync } from 'node:child_process'
import { createWriteStream, openAsBlob, readFileSync, writeFileSync } from 'node:fs'
import { stat, truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Connection, createClient, exportAddress } from '#api'
import { seededRandom } from '#core'
import { LIMITS, readCorpus, sourcesAt, zipped } from '#formats'
import type { ProblemCode } from '#messages'
import { startCommand } from '../e2e/support/command.ts'
import { atLeast, atMost, type Benchmark, type Figure, measured, timed } from './benchmark.ts'
import { quantile } from './editor/stopwatch.ts'
import { annotator, finishImport, sampled, startImport, withProject } from './server/driver.ts'

const SENTENCES = Number(process.env.SPANLOOP_BENCH_SENTENCES ?? 1_000_000)
const MEMORY_MB = 500

/** Distinct sentences of 40 characters, each with two entities and a relation. */
function* corpusLines(): Generator<string> {
  const random = seededRandom(0)
  const entities = [0, 1].map(i => ({ id: `t${i}`, label: i ? 'Place' : 'Group', start: 10 * i, end: 10 * i + 4 }))
  const relations = [{ type: 'In', from: 't0', to: 't1' }]
  for (let i = 0; i < SENTENCES; i++) {
    const text = String.fromCharCode(...Array.from({ length: 39 }, () => 0x4e00 + Math.floor(3000 * random() ** 3)))
    yield `${JSON.stringify({ id: `s${i}`, text: `${text}。`, entities, relations })}\n`
  }
}

/** The memory of a process and its children, with pages that they share counted once. Needs Linux and `pgrep`. */
function megabytesOf(pid: number): number {
  const children = execFileSync('sh', ['-c', `pgrep -P ${pid} || true`], { encoding: 'utf8' })
    .split('\n')
    .filter(Boolean)
  const own = (id: string | number) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024
    } catch {
      // It has ended meanwhile.
      return 0
    }
  }
  return [pid, ...children].reduce<number>((sum, id) => sum + own(id), 0)
}

async function refusals(scratch: string): Promise<Figure[]> {
  async function* zeros() {
    for (let i = 0; i < 1024; i++) yield new Uint8Array(2 ** 20)
  }
  async function* bomb() {
    yield { name: 'a.txt', content: zeros() }
  }
  const entities = Array.from({ length: 30 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`).join('')
  await pipeline(zipped(bomb()), createWriteStream(join(scratch, 'bomb.zip')))
  writeFileSync(join(scratch, 'bomb.xml'), `<!DOCTYPE Body [<!ENTITY e0 "boom">${entities}]><Body>&e30;</Body>`)
  writeFileSync(join(scratch, 'huge.jsonl'), '')
  await truncate(join(scratch, 'huge.jsonl'), LIMITS.fileBytes + 1)

  async function refusal(name: string, file: string, code: ProblemCode) {
    const { result, seconds } = await timed(async () => {
      for await (const item of readCorpus(await sourcesAt([join(scratch, file)])))
        if (item.kind === 'problem') return item.problem.code
      return 'nothing'
    })
    if (result !== code) throw new Error(`${file} gave ${result} instead of ${code}.`)
    return atMost(`${name} refused`, seconds, 's', 2)
  }
  return [
    await refusal('zip bomb of 1 GB', 'bomb.zip', 'zip.bomb'),
    await refusal('XML entity bomb', 'bomb.xml', 'xml.entities'),
    await refusal('oversized file', 'huge.jsonl', 'file.tooLarge'),
  ]
}

async function converting(corpus: string, scratch: string): Promise<Figure[]> {
  const command = startCommand(['convert', corpus, '--to', 'doccano', '-o', join(scratch, 'doccano.jsonl')])
  const { seconds, samples } = await sampled(() => command.prints(/Converted/), [() => megabytesOf(command.pid)])
  return [
    measured('convert to doccano', seconds, 's'),
    atMost('convert, peak memory', Math.max(...samples[0]!), 'MB', MEMORY_MB),
  ]
}

async function exportedLines({ url, token }: Connection, projectId: string): Promise<number> {
  const response = await fetch(url + exportAddress({ projectId }), { headers: { authorization: `Bearer ${token}` } })
  let lines = 0
  for await (const chunk of response.body!)
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++
  return lines
}

const serving = (corpus: string, scratch: string, log: (message: string) => void) =>
  withProject(scratch, async (connection, projectId, pid) => {
    const api = createClient(connection)
    const samplers = [() => megabytesOf(pid), await annotator(connection, projectId)]
    const figuresOf = (
      name: string,
      { seconds, samples: [memory, saves] }: { seconds: number; samples: number[][] },
    ) => [
      measured(name, seconds, 's'),
      atMost(`${name}, peak memory of the server and its processes`, Math.max(...memory!), 'MB', MEMORY_MB),
      measured(`${name}, an edit saved meanwhile, p95`, quantile(saves!, 0.95), 'ms'),
      measured(`${name}, an edit saved meanwhile, slowest`, Math.max(...saves!), 'ms'),
    ]

    log('Cancelling an import')
    const abandoned = await startImport(connection, projectId, await openAsBlob(corpus))
    await sleep(1000)
    const cancel = await timed(() => api.imports.discard(abandoned))
    const left = (await api.documents.list({ projectId })).total - 1
    log('Importing')
    const imported = await sampled(
      async () => finishImport(api, await startImport(connection, projectId, await openAsBlob(corpus))),
      samplers,
    )
    log('Exporting')
    const exported = await sampled(() => exportedLines(connection, projectId), samplers)
    return [
      ...figuresOf('import', imported),
      atLeast('import, steps of progress shown', imported.result, 'steps', 2),
      atMost('import cancelled', cancel.seconds, 's', 2),
      atMost('documents left by the cancelled import', left, 'documents', 0),
      ...figuresOf('export', exported),
      atLeast('sentences imported and exported', exported.result, 'sentences', 1_000_000),
    ]
  })

/** The built command and server, on made-up sentences. */
export const benchmark: Benchmark = async ({ scratch, log }) => {
  const corpus = join(scratch, 'corpus.jsonl')
  await pipeline(corpusLines(), createWriteStream(corpus))
  log(`Converting ${Math.round((await stat(corpus)).size / 2 ** 20)} MB`)
  return [
    ...(await converting(corpus, scratch)),
    ...(await serving(corpus, scratch, log)),
    ...(await refusals(scratch)),
  ]
}
