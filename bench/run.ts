import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Argument, Option, program } from 'commander'
import type { Benchmark, Figure } from './benchmark.ts'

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

async function run(name: string, { json, corpora }: { json?: boolean; corpora?: string }) {
  const corpus = (...parts: string[]) => {
    // npm runs scripts in the package's folder, and says where the user was.
    const path = corpora && resolve(process.env.INIT_CWD ?? '.', corpora, ...parts)
    if (path && existsSync(path)) return path
    return program.error(`This benchmark reads ${join(...parts)}. Give the folder that holds it with --corpora.`)
  }
  const scratch = mkdtempSync(join(tmpdir(), 'spanloop-bench-'))
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))
  const { benchmark }: { benchmark: Benchmark } = await import(new URL(`${name}.ts`, here).href)
  const figures = await benchmark({ corpus, scratch, log: console.error })
  if (json) console.log(JSON.stringify(figures, null, 2))
  else printTable(figures)
}

await program
  .name('npm run -s bench --')
  .addArgument(new Argument('<name>', 'the benchmark to run').choices(names))
  .option('--json', 'print a list of {name, value, unit, target, met}')
  .addOption(new Option('--corpora <dir>', 'the folder of public corpora').env('SPANLOOP_CORPORA'))
  .action(run)
  .parseAsync()
