import { isDeepStrictEqual } from 'node:util'
import type { EncoderChoice, ModelChoice, ProjectSettings, User } from '#api'
import type { Schema } from '#core'
import { fail } from '#messages'
import { hasLayer, models } from '#suggest'
import { toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { startReassigning } from '../queue/reassign.ts'
import { cancelLoopRuns, setupOf } from '../training/runs.ts'
import { noteWork, type ProjectRecord } from './store.ts'

export const isHubName = (name: string) => /^\w[\w.-]*(?:\/\w[\w.-]*)?$/.test(name)

/** A folder lets whoever names it probe the trainer's disk, so only an admin may. */
export function checkEncoder({ name }: EncoderChoice, current: EncoderChoice, user: User) {
  if (name === current.name || isHubName(name)) return
  if (!user.admin) fail('project.encoderFolder')
  if (!/^(?:\/|[a-z]:[\\/]|\\\\)/i.test(name)) fail('project.badEncoder', { name })
}

/** Refuses at once what a run could only fail at, or would silently train as `joint`. */
export function checkModel({ name, settings }: ModelChoice, schema: Schema) {
  const { title: model, covers, switches } = models[name]
  if (!covers.some(layer => hasLayer(schema, layer))) fail('lab.unfitModel', { model })
  const unknown = settings?.without?.find(part => !Object.hasOwn(switches, part))
  if (unknown !== undefined) fail('lab.unknownSwitch', { model, name: unknown })
}

export async function changeSettings(tx: Database, project: ProjectRecord, settings: ProjectSettings, now: number) {
  const newSetup = !isDeepStrictEqual(setupOf(settings), setupOf(project.settings))
  const values = { settings: toJson(settings), reconfiguredAt: newSetup ? now : project.reconfiguredAt }
  await tx.updateTable('projects').set(values).where('id', '=', project.id).execute()
  if (newSetup) await cancelLoopRuns(tx, project.id, now)
  const { annotatorsPerDocument, overlapShare } = project.settings
  if (settings.annotatorsPerDocument !== annotatorsPerDocument || settings.overlapShare !== overlapShare)
    await startReassigning(tx, project.id)
  await noteWork(tx, project.id)
}
