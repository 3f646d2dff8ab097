import { isDeepStrictEqual } from 'node:util'
import type { Project, Role, User } from '#api'
import { emptySchema } from '#core'
import { defaultEncoder } from '#encoders'
import { fail } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { api } from '../http/implement.ts'
import { finishReassigning } from '../queue/reassign.ts'
import { newId } from '../secrets.ts'
import { deleteProject, insertProject } from './lifecycle.ts'
import { lastUsedSchema, loadSchema, reviseSchema, saveSchema } from './schema.ts'
import { changeSettings, checkEncoder, checkModel } from './settings.ts'
import { loadProject, type ProjectRecord, progressOf, roleIn, toProjectRecord } from './store.ts'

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
      const model = input.settings?.model
      if (model && model.name !== 'joint') checkModel(model, await loadSchema(tx, project))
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
      const next = reviseSchema(current, input.labels, await lastUsedSchema(tx, input.projectId), input.rules)
      if (isDeepStrictEqual(fromJson(toJson({ ...next, revision: current.revision })), current)) return current
      await saveSchema(tx, input.projectId, next)
      return next
    }),
  ),
}
