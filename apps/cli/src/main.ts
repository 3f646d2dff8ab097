#!/usr/bin/env node
import { type Command, program } from 'commander'
import { describe, problemOf } from '#messages'
import { version } from '../../../package.json'
import { language, tell } from './terminal.ts'

/** Each command is loaded only when it is wanted, so that one does not wait for the libraries of the others. */
const commands: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./serve.ts')).serveCommand,
  worker: async () => (await import('./worker.ts')).workerCommand,
  convert: async () => (await import('./convert.ts')).convertCommand,
  train: async () => (await import('./train.ts')).trainCommand,
  predict: async () => (await import('./predict.ts')).predictCommand,
  evaluate: async () => (await import('./evaluate.ts')).evaluateCommand,
  agreement: async () => (await import('./agreement.ts')).agreementCommand,
  simulate: async () => (await import('./simulate.ts')).simulateCommand,
  backup: async () => (await import('./backup.ts')).backupCommand,
  restore: async () => (await import('./backup.ts')).restoreCommand,
  'reset-password': async () => (await import('./reset-password.ts')).resetPasswordCommand,
  'install-cuda': async () => (await import('./install-cuda.ts')).installCudaCommand,
}

// A reader such as `head` may close the pipe before everything is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit(0)
})

try {
  const named = process.argv[2] ?? ''
  const wanted = Object.hasOwn(commands, named) ? [commands[named]!] : Object.values(commands)
  program.name('spanloop').description('An annotation and active-learning studio').version(version)
  for (const command of await Promise.all(wanted.map(load => load()))) program.addCommand(command)
  await program.parseAsync()
} catch (error) {
  tell(describe(problemOf(error), language))
  if (process.env.SPANLOOP_DEBUG) console.error(error)
  process.exit(1)
}
