// Plain JavaScript with no dependencies, since it runs before anything is installed.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Marks a folder as a build, and holds the `sourceHash` that it was made from once it is complete. */
export const STAMP_FILE = '.built-from'

const SOURCES = [
  'apps',
  'packages',
  'server',
  'public',
  'scripts',
  'vite.config.ts',
  'package.json',
  'package-lock.json',
]

/** @param {string} path */
export const readJson = path => JSON.parse(readFileSync(join(root, path), 'utf8'))

/** @param {string} path @returns {string[]} */
function sourceFiles(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path]
  const names = readdirSync(join(root, path)).filter(name => !/^(?:\.|test$|node_modules$)/.test(name))
  return names.sort().flatMap(name => sourceFiles(`${path}/${name}`))
}

export function sourceHash() {
  const hash = createHash('sha256')
  for (const path of SOURCES.flatMap(sourceFiles)) hash.update(path).update(readFileSync(join(root, path)))
  return hash.digest('hex')
}

/** Whether every package that this platform needs is there, at its locked version. */
export function isInstalled() {
  return Object.entries(readJson('package-lock.json').packages).every(([path, { version, optional, devOptional }]) => {
    const manifest = join(path, 'package.json')
    if (!path || optional || devOptional) return true
    return existsSync(join(root, manifest)) && readJson(manifest).version === version
  })
}

/** Runs Node with its output on standard error, which leaves standard output to results. @param {string[]} args */
function runNode(args) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exit(status ?? 1)
}

export function installIfNeeded() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
    console.error(
      `Spanloop needs Node.js 20.19, 22.12 or later, and this is ${process.version}. See https://nodejs.org.`,
    )
    process.exit(1)
  }
  if (isInstalled()) return
  const npm = process.env.npm_execpath
  if (!npm) {
    console.error('Packages are missing. Run "npm install" first.')
    process.exit(1)
  }
  console.error('Installing packages. This takes a minute or two, and only the first time.')
  runNode([npm, 'install', '--include=dev', '--ignore-scripts', '--no-save', '--no-audit', '--no-fund'])
}

export function buildIfStale() {
  const stamp = join(root, 'dist', STAMP_FILE)
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === sourceHash()) return
  runNode(['--import', 'tsx', 'scripts/build.ts'])
}
