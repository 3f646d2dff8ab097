import { Command, Option } from 'commander'
import type { RunKind } from '#api'
import type { DeviceChoice } from '#trainer'
import { deviceOption } from './device-option.ts'
import { stopSignal, webAddress } from './service.ts'

const kinds: readonly RunKind[] = ['quick', 'full', 'lab']

interface Options {
  readonly server: string
  readonly token: string
  readonly device: DeviceChoice
  readonly mode?: RunKind
  readonly quiet?: boolean
}

/**
 * For the trainer that `serve` starts, which ends when their channel closes, however the server ends. It ignores the
 * terminal's Ctrl+C, so that its run is taken up again at the next start and is not recorded as failed.
 */
function followParent(): AbortSignal {
  if (!process.connected) process.exit()
  process.on('disconnect', () => process.exit()).on('SIGINT', () => undefined)
  process.channel?.unref()
  return new AbortController().signal
}

async function work({ server, token, device, mode, quiet }: Options) {
  const signal = process.send ? followParent() : stopSignal()
  const { runWorker } = await import('#trainer')
  await runWorker({
    connection: { url: server, token },
    device,
    modes: mode ? [mode] : kinds,
    signal,
    log: line => quiet || console.error(line),
  })
}

export const workerCommand = new Command('worker')
  .description("Do a server's training on this machine")
  .requiredOption('--server <url>', "the studio's address", webAddress)
  .addOption(
    new Option('--token <token>', "a worker token from the studio's server settings")
      .env('SPANLOOP_TOKEN')
      .makeOptionMandatory(),
  )
  .addOption(deviceOption())
  .addOption(new Option('--mode <mode>', 'take only runs of this kind').choices(kinds))
  .option('--quiet', 'print nothing but a failure')
  .action(work)
