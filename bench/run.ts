import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { Argument, Option, program } from 'commander'
import type { BenchContext, Benchmark, Figure } from './benchmark.ts'

const here = new URL('.', import.meta.url)

/** Every other file in this folder is a benchmark; what they share lies in its subfolders. */
const names = readdirSync(here)
  .filter(file => file.endsWith('.ts') && file !== 'run.ts' && file !== 'benchmark.ts')
  .map(file => file.slice(0, -'.ts'.length))

function printTable(figures: readonly Figure[]) {
  const width = Math.max(...figures.map(({ name }) => name.length))
  for (const { name, value, unit, target, met } of figures) {
    const verdict = target === null ? '' : `  (target ${target}: ${met ? 'met' : 'MISSED'})`
    console.log(`${name.padEnd(width)}  ${Number(value.toPrecision(4))} ${unit}${verdict}`)
  }
}

interface Options {
  readonly json?: boolean
  readonly corpora?: string
  readonly only?: string
  readonly rows?: string
}

/** npm runs scripts in the package's folder, and says where the user was. */
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? '.', path)

const savedIn =
  (folder: string | undefined): BenchContext['saved'] =>
  async (name, work) => {
    if (!folder) return work()
    const path = join(folder, `${name}.json`)
    if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'))
    const row = await work()
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${JSON.stringify(row, null, 2)}\n`)
    return row
  }

async function run(name: string, { json, corpora, only, rows }: Options) {
  const corpus = (...parts: string[]) => {
    const path = corpora && join(fromCaller(corpora), ...parts)
    if (path && existsSync(path)) return path
    return program.error(`This benchmark reads ${join(...parts)}. Give the folder that holds it with --corpora.`)
  }
  const scratch = mkdtempSync(join(tmpdir(), 'spanloop-bench-'))
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))
  const { benchmark }: { benchmark: Benchmark } = await import(new URL(`${name}.ts`, here).href)
  const folder = rows && fromCaller(rows)
  const wants = (part: string) => only?.split(',').includes(part) ?? true
  const figures = await benchmark({ corpus, scratch, wants, rows: folder, saved: savedIn(folder), log: console.error })
  if (json) console.log(JSON.stringify(figures, null, 2))
  else printTable(figures)
}

await program
  .name('npm run -s bench --')
  .addArgument(new Argument('<name>', 'the benchmark to run').choices(names))
  .option('--json', 'print a list of {name, value, unit, target, met}')
  .addOption(new Option('--corpora <dir>', 'the folder of public corpora').env('SPANLOOP_CORPORA'))
  .option('--only <parts>', 'run only these parts, named with commas between them')
  .option('--rows <dir>', 'keep each result in this folder, and resume from those that are there')
  .action(run)
  .parseAsync()
