import { existsSync } from 'node:fs'
import { chmod, cp, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { parseArgs, promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'
import { build as bundle } from 'esbuild'
import { build as buildPages } from 'vite'
import { readJson, root, STAMP_FILE, sourceHash } from './checkout.js'

/** All output lies flat in one folder, so any chunk finds a thread's file beside itself. */
const ENTRIES = {
  spanloop: 'apps/cli/src/main.ts',
  'server-tasks': 'server/src/tasks/process.ts',
  'pdf-thread': 'packages/formats/src/pdf-thread.js',
}

const COMPRESSIBLE = /\.(?:html|css|m?js|json|svg|wasm)$/

/** Only a folder that holds an earlier build is ever emptied. */
async function startFresh(out: string) {
  const ours = out === resolve(root, 'dist') || existsSync(join(out, STAMP_FILE))
  if (ours) await rm(out, { recursive: true, force: true })
  await mkdir(out, { recursive: true })
  if ((await readdir(out)).length > 0) throw new Error(`${out} holds other files. Give --out a new or empty folder.`)
  await writeFile(join(out, STAMP_FILE), '')
}

/** Lets a build outside the checkout load the checkout's packages. */
async function linkPackages(out: string) {
  await symlink(join(root, 'node_modules'), join(out, 'node_modules'), 'junction')
  await writeFile(join(out, 'package.json'), '{ "type": "module" }\n')
}

async function buildCommand(out: string) {
  await bundle({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: out,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys(readJson('package.json').dependencies),
    logLevel: 'warning',
  })
  await cp(join(root, 'packages/trainer/src/syntax/parsers'), join(out, 'parsers'), { recursive: true })
}

async function precompress(path: string) {
  const bytes = await readFile(path)
  // The top qualities would take minutes over ONNX Runtime's WebAssembly.
  const quality = bytes.length > 2 ** 21 ? 5 : 9
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 }
  await Promise.all([
    promisify(brotliCompress)(bytes, { params }).then(packed => writeFile(`${path}.br`, packed)),
    // Browsers accept Brotli only over HTTPS or from localhost.
    promisify(gzip)(bytes).then(packed => writeFile(`${path}.gz`, packed)),
  ])
}

async function buildStudio(outDir: string) {
  // Vite keeps a NODE_ENV that it finds, and would then ship React's development build.
  process.env.NODE_ENV = 'production'
  await buildPages({ configFile: join(root, 'vite.config.ts'), logLevel: 'error', build: { outDir } })
  const files = (await readdir(outDir, { recursive: true })).filter(file => COMPRESSIBLE.test(file))
  await Promise.all(files.map(file => precompress(join(outDir, file))))
}

const { values } = parseArgs({ options: { out: { type: 'string' }, 'no-studio': { type: 'boolean' } } })
const out = resolve(values.out ?? join(root, 'dist'))
const builtFrom = sourceHash()
console.error('Building Spanloop...')
await startFresh(out)
if (values.out) await linkPackages(out)
await buildCommand(out)
await chmod(join(out, 'spanloop.js'), 0o755)
if (!values['no-studio']) {
  await buildStudio(join(out, 'studio'))
  await writeFile(join(out, STAMP_FILE), builtFrom)
}
