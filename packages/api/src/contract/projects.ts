import * as z from 'zod'
import { strategies } from '#learning'
import { modelNames, modelSettings } from '#suggest'
import { limits } from '../limits.ts'
import { count, id, labelsShape, name, note, rulesShape, schemaShape, share, time } from '../shapes.ts'
import { role } from './members.ts'
import { inProject, nothing, route } from './route.ts'

export const textLanguage = z.enum(['zh', 'en', 'other'])
export type TextLanguage = z.infer<typeof textLanguage>

export const encoderChoice = z.object({
  name: z.string().trim().min(1).max(1000).describe('A Hugging Face name or, from an admin, an absolute folder path'),
  layers: z.int().positive().max(100).optional(),
})
export type EncoderChoice = z.infer<typeof encoderChoice>

export const modelChoice = z.object({ name: z.enum(modelNames), settings: modelSettings.optional() })
export type ModelChoice = z.infer<typeof modelChoice>

export const projectSettings = z.object({
  encoder: encoderChoice,
  /** `joint` if absent. */
  model: modelChoice.optional(),
  /** How the queue chooses new documents. `informative` if absent. */
  strategy: z.enum(strategies).optional(),
  /** Retrain as documents are finished. */
  autoTrain: z.boolean(),
  /** How many people label each document of the `overlapShare`; the others go to one. Finished ones count too. */
  annotatorsPerDocument: z.int().min(1).max(limits.annotatorsPerDocument),
  overlapShare: share,
  /** The share of the documents with several annotators that is served without suggestions. */
  unassistedShare: share,
})
export type ProjectSettings = z.infer<typeof projectSettings>

export const progress = z.object({
  documents: count,
  /** Documents that have gold, or that as many people have finished as were asked. */
  complete: count,
  finishedByMe: count,
})
export type Progress = z.infer<typeof progress>

const guidelines = z.string().max(limits.guidelinesLength).describe('Markdown')

export const project = z.object({
  id,
  name: z.string(),
  description: z.string(),
  guidelines,
  language: textLanguage,
  createdAt: time,
  /** The caller's. */
  role,
  settings: projectSettings,
  progress,
})
export type Project = z.infer<typeof project>

export const projects = {
  list: route('signedIn', 'GET', '/projects', 'List your projects').output(z.array(project)),

  create: route('admin', 'POST', '/projects', "Create a project; the text's language picks its encoder")
    .input(
      z.object({
        name,
        description: note.default(''),
        guidelines: guidelines.default(''),
        language: textLanguage,
        labels: labelsShape.default([]),
      }),
    )
    .output(project),

  get: route('annotator', 'GET', '/projects/{projectId}', 'Read a project').input(inProject).output(project),

  update: route('manager', 'PATCH', '/projects/{projectId}', "Change a project's name or settings")
    .input(
      inProject.extend({
        name: name.optional(),
        description: note.optional(),
        guidelines: guidelines.optional(),
        settings: projectSettings.partial().optional(),
      }),
    )
    .output(project),

  /** `name` must repeat the project's. */
  delete: route('admin', 'DELETE', '/projects/{projectId}', 'Delete a project and all of its work, for good')
    .input(inProject.extend({ name }))
    .output(nothing),
}

export const schema = {
  get: route('annotator', 'GET', '/projects/{projectId}/schema', "Read today's schema")
    .input(inProject)
    .output(schemaShape),

  /**
   * `labels` is the whole list, in display order; the caller makes up ids for new ones. The server sets every `since`,
   * and keeps a label that is left out as `removed`. Fails with `schema.stale` unless `baseRevision` is today's.
   * `rules` is the whole list too; without it, the rules stay as they are.
   */
  update: route('manager', 'PUT', '/projects/{projectId}/schema', 'Save a new revision of the schema')
    .input(inProject.extend({ baseRevision: count, labels: labelsShape, rules: rulesShape.optional() }))
    .output(schemaShape),
}
