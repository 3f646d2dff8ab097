import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { resolve } from 'node:path'
import { Command, InvalidArgumentError } from 'commander'
import { fail } from '#messages'
import { wholeNumber } from './input.ts'
import { dataOption, stopSignal, webAddress } from './service.ts'

interface Options {
  readonly port: number
  readonly host: string
  readonly data: string
  readonly url?: string
  readonly encoder?: string
  readonly backups?: number
  readonly trainer: boolean
}

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(value)
}

const networkAddresses = (port: string) =>
  Object.values(networkInterfaces())
    .flatMap(addresses => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `http://${address}:${port}`)

/** From the environment, which keeps the secret out of the list of processes. */
function oidcOptions() {
  const { SPANLOOP_OIDC_ISSUER: issuer, SPANLOOP_OIDC_CLIENT_ID: clientId } = process.env
  if (!issuer && !clientId) return undefined
  if (!issuer || !clientId || !URL.canParse(issuer)) fail('server.badOidc')
  const { SPANLOOP_OIDC_CLIENT_SECRET: clientSecret, SPANLOOP_OIDC_NAME: name = new URL(issuer).hostname } = process.env
  return { issuer, clientId, clientSecret, name }
}

async function serve({ data, encoder, trainer, ...network }: Options) {
  const stopped = once(stopSignal(), 'abort')
  const { startServer } = await import('#server')
  const server = await startServer({
    ...network,
    dataDir: data,
    oidc: oidcOptions(),
    encoder: encoder !== undefined && existsSync(encoder) ? resolve(encoder) : encoder,
    // A debugger's port cannot be shared with the trainer.
    trainerCommand: trainer
      ? [...process.execArgv.filter(flag => !flag.startsWith('--inspect')), process.argv[1]!]
      : undefined,
  })
  console.error(`Spanloop keeps its data in ${resolve(data)}. Press Ctrl+C to stop it.`)
  console.log(
    server.setupUrl ? `Open this link to create the admin account:\n${server.setupUrl}` : `Open ${server.url}`,
  )
  if (!network.url && ['0.0.0.0', '::'].includes(network.host))
    for (const address of networkAddresses(new URL(server.url).port))
      console.error(`On your network it is at ${address}`)
  await stopped
  await server.close()
}

export const serveCommand = new Command('serve')
  .description('Start the studio, its API and a local trainer')
  .option('--port <number>', 'the port to listen on', portNumber, 4747)
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other computers in', '127.0.0.1')
  .addOption(dataOption())
  .option('--url <address>', 'the address that people open, behind a proxy or under a DNS name', webAddress)
  .option('--encoder <name|folder>', "the encoder for new projects, in place of their language's default")
  .option(
    '--backups <count>',
    'how many daily backups to keep (default: 7); 0 makes no automatic ones',
    wholeNumber(0, 1000),
  )
  .option('--no-trainer', 'leave training to "spanloop worker" on other machines')
  .action(serve)
