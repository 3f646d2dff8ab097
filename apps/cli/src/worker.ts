import { Command, Option } from 'commander'
import type { Run } from '#api'
import type { DeviceChoice } from '#trainer'
import { deviceOption } from './device-option.ts'
import { stopSignal, webAddress } from './service.ts'

interface Options {
  readonly server: string
  readonly token: string
  readonly device: DeviceChoice
  readonly mode?: Run['mode']
  readonly quiet?: boolean
}

async function work({ server, token, device, mode, quiet }: Options) {
  // Started by `serve`, which closes this channel when it ends, however it ends.
  if (process.send) process.on('disconnect', () => process.exit()).channel?.unref()
  if (process.send && !process.connected) return
  const { runWorker } = await import('#trainer')
  await runWorker({
    connection: { url: server, token },
    device,
    modes: mode ? [mode] : ['quick', 'full'],
    signal: stopSignal(),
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
  .addOption(new Option('--mode <mode>', 'take only runs of this kind').choices(['quick', 'full']))
  .option('--quiet', 'print nothing but a failure')
  .action(work)
