import type { EncoderChoice, ProjectSettings, User } from '#api'
import { fail } from '#messages'
import { toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { startReassigning } from '../queue/reassign.ts'
import { cancelRuns } from '../training/runs.ts'
import { noteWork, type ProjectRecord } from './store.ts'

const hubName = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/

/** A folder lets whoever names it probe the trainer's disk, so only an admin may. */
export function checkEncoder({ name }: EncoderChoice, current: EncoderChoice, user: User) {
  if (name === current.name || hubName.test(name)) return
  if (!user.admin) fail('project.encoderFolder')
  if (!/^(?:\/|[a-z]:[\\/]|\\\\)/i.test(name)) fail('project.badEncoder', { name })
}

export async function changeSettings(tx: Database, project: ProjectRecord, settings: ProjectSettings, now: number) {
  const newEncoder = toJson(settings.encoder) !== toJson(project.settings.encoder)
  const values = { settings: toJson(settings), reconfiguredAt: newEncoder ? now : project.reconfiguredAt }
  await tx.updateTable('projects').set(values).where('id', '=', project.id).execute()
  if (newEncoder) await cancelRuns(tx, now).where('projectId', '=', project.id).execute()
  const { annotatorsPerDocument, overlapShare } = project.settings
  if (settings.annotatorsPerDocument !== annotatorsPerDocument || settings.overlapShare !== overlapShare)
    await startReassigning(tx, project.id)
  await noteWork(tx, project.id)
}
