import './refresh.js'
import { fileURLToPath } from 'node:url'

// npm passes a request to stop only to the shell that runs this script, and Debian's shell dies without handing it on.
const shell = process.ppid
const watch = setInterval(() => {
  if (process.ppid === shell) return
  clearInterval(watch)
  process.kill(process.pid, 'SIGTERM')
}, 500).unref()

// In this process rather than a child, so that signals and the exit code need no passing on.
const command = new URL('../dist/spanloop.js', import.meta.url)
process.argv.splice(1, 1, fileURLToPath(command), 'serve')
await import(command.href)
