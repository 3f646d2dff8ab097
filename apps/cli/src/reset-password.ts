import { Command } from 'commander'
import { dataOption } from './service.ts'

export const resetPasswordCommand = new Command('reset-password')
  .description('Print a one-time link with which someone sets a new password')
  .argument('<username>')
  .addOption(dataOption())
  .action(async (username: string, { data }: { data: string }) => {
    const { resetLinkFor } = await import('#server')
    console.log(await resetLinkFor(data, username))
  })
