import { isDeepStrictEqual } from 'node:util'
import type { EncoderChoice, Project, ProjectSettings, Role, User } from '#api'
import { emptySchema } from '#core'
import { defaultEncoder } from '#encoders'
import { fail } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { api } from '../http/implement.ts'
import { finishReassigning, startReassigning } from '../queue/reassign.ts'
import { newId } from '../secrets.ts'
import { cancelRuns } from '../training/runs.ts'
import { deleteProject, insertProject } from './lifecycle.ts'
import { lastUsedSchema, loadSchema, reviseSchema, saveSchema } from './schema.ts'
import { loadProject, noteWork, type ProjectRecord, progressOf, roleIn, toProjectRecord } from './store.ts'

const hubName = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/

const defaultSettings = { autoTrain: true, annotatorsPerDocument: 1, overlapShare: 1, unassistedShare: 0.2 }

async function describeProject(db: Database, project: ProjectRecord, user: User, role: Role): Promise<Project> {
  const { id, name, description, language, createdAt, settings } = project
  const progress = await progressOf(db, project, user.id)
  return {
    id,
    name,
    description,
    language,
    createdAt,
    settings,
    guidelines: fromJson(project.guidelines),
    role,
    progress,
  }
}

/** A folder lets whoever names it probe the trainer's disk, so only an admin may. */
function checkEncoder({ name }: EncoderChoice, current: EncoderChoice, user: User) {
  if (name === current.name || hubName.test(name)) return
  if (!user.admin) fail('project.encoderFolder')
  if (!/^(?:\/|[a-z]:[\\/]|\\\\)/i.test(name)) fail('project.badEncoder', { name })
}

async function changeSettings(tx: Database, project: ProjectRecord, settings: ProjectSettings, now: number) {
  const newEncoder = toJson(settings.encoder) !== toJson(project.settings.encoder)
  const values = { settings: toJson(settings), reconfiguredAt: newEncoder ? now : project.reconfiguredAt }
  await tx.updateTable('projects').set(values).where('id', '=', project.id).execute()
  if (newEncoder) await cancelRuns(tx, now).where('projectId', '=', project.id).execute()
  const { annotatorsPerDocument, overlapShare } = project.settings
  if (settings.annotatorsPerDocument !== annotatorsPerDocument || settings.overlapShare !== overlapShare)
    await startReassigning(tx, project.id)
  await noteWork(tx, project.id)
}

export const projectRoutes = {
  list: api.projects.list.handler(async ({ context: { app, caller } }) => {
    const projects: Project[] = []
    for (const row of await app.db
      .selectFrom('projects')
      .selectAll()
      .where('hidden', '=', 0)
      .orderBy('serial', 'desc')
      .execute()) {
      const role = await roleIn(app.db, row.id, caller.user)
      if (role) projects.push(await describeProject(app.db, toProjectRecord(row), caller.user, role))
    }
    return projects
  }),

  create: api.projects.create.handler(({ input: { labels, guidelines, ...details }, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const id = newId()
      const encoder = app.options.encoder ? { name: app.options.encoder } : defaultEncoder(details.language)
      const stored = {
        settings: toJson({ ...defaultSettings, encoder }),
        guidelines: toJson(guidelines),
        schemaRevision: 0,
      }
      await insertProject(tx, { ...details, ...stored, id, createdAt: app.now() }, caller.user.id)
      if (labels.length > 0) await saveSchema(tx, id, reviseSchema(emptySchema, labels))
      return describeProject(tx, await loadProject(tx, id), caller.user, 'manager')
    }),
  ),

  get: api.projects.get.handler(({ context: { app, caller } }) =>
    describeProject(app.db, caller.project, caller.user, caller.role),
  ),

  update: api.projects.update.handler(async ({ input, context: { app, caller } }) => {
    await app.db.transaction().execute(async tx => {
      const project = await loadProject(tx, input.projectId)
      const { name = project.name, description, guidelines } = input
      const details = { name, description, guidelines: guidelines === undefined ? undefined : toJson(guidelines) }
      await tx.updateTable('projects').set(details).where('id', '=', project.id).execute()
      const settings = { ...project.settings, ...fromJson(toJson(input.settings ?? {})) }
      checkEncoder(settings.encoder, project.settings.encoder, caller.user)
      if (!isDeepStrictEqual(settings, project.settings)) await changeSettings(tx, project, settings, app.now())
    })
    await finishReassigning(app.db)
    return describeProject(app.db, await loadProject(app.db, input.projectId), caller.user, caller.role)
  }),

  delete: api.projects.delete.handler(async ({ input, context: { app } }) => {
    const project = await loadProject(app.db, input.projectId)
    if (input.name !== project.name) fail('project.wrongName')
    await deleteProject(app, project.id)
  }),
}

export const schemaRoutes = {
  get: api.schema.get.handler(({ context: { app, caller } }) => loadSchema(app.db, caller.project)),

  update: api.schema.update.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const current = await loadSchema(tx, await loadProject(tx, input.projectId))
      if (current.revision !== input.baseRevision) fail('schema.stale')
      const next = reviseSchema(current, input.labels, await lastUsedSchema(tx, input.projectId))
      if (isDeepStrictEqual(fromJson(toJson(next.labels)), current.labels)) return current
      await saveSchema(tx, input.projectId, next)
      return next
    }),
  ),
}
