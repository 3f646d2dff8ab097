import { Command } from 'commander'
import { dataOption } from './service.ts'
import { tell } from './terminal.ts'

export const backupCommand = new Command('backup')
  .description('Copy all projects, accounts and models to a new folder, even while people work')
  .argument('<folder>', 'the folder to create')
  .addOption(dataOption())
  .action(async (folder: string, { data }: { data: string }) => {
    const { writeBackup } = await import('#server')
    await writeBackup(data, folder)
    tell(`Backed up ${data} to ${folder}.`)
  })

export const restoreCommand = new Command('restore')
  .description('Fill a new data folder from a backup')
  .argument('<backup>', 'a folder that "backup" wrote, or one in a data folder\'s backups/')
  .addOption(dataOption())
  .action(async (backup: string, { data }: { data: string }) => {
    const { restoreBackup } = await import('#server')
    await restoreBackup(backup, data)
    tell(`Restored ${backup} to ${data}. Start the studio with that folder as --data.`)
  })
