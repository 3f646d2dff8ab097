import './refresh.js'
import { fileURLToPath } from 'node:url'

// In this process rather than a child, so that signals and the exit code need no passing on.
const command = new URL('../dist/spanloop.js', import.meta.url)
process.argv.splice(1, 1, fileURLToPath(command), 'serve')
await import(command.href)
