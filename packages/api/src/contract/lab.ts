import * as z from 'zod'
import type { Schema, Sheet } from '#core'
import { type Analysis, ERROR_KINDS, LAYERS, type ModelError, type TaskTallies } from '#metrics'
import { labLimits } from '../lab-transfers.ts'
import { count, described, id, name, problemShape, time } from '../shapes.ts'
import { encoderChoice, modelChoice } from './projects.ts'
import { inProject, nothing, pageOf, paging, route } from './route.ts'
import { lossPoint, runProgress, trainingMode } from './training.ts'

const field = z.string().min(1).max(300).describe('A metadata field')
const sources = z.array(z.string().max(1000)).min(1).max(labLimits.sources)

const split = z.discriminatedUnion('kind', [
  /** The release's own train, dev and test. */
  z.object({ kind: z.literal('parts') }),
  /** Tests on the project's held-out documents, and trains on those that its own models may learn from. */
  z.object({ kind: z.literal('heldOut') }),
  z.object({
    kind: z.literal('folds'),
    folds: z.int().min(2).max(labLimits.folds),
    trainOn: z.enum(['others', 'one']),
  }),
  z.object({ kind: z.literal('source'), field, train: sources, test: sources }),
])

/** What all of an experiment's systems have in common. */
export const experimentDesign = z.object({
  split,
  /** The gold spans that models are handed at test time. */
  given: z.enum(['entities', 'triggers']).optional(),
  /** Each model is trained with the seeds from 1 to this, on each fold. */
  seeds: z.int().min(1).max(labLimits.seeds),
})
export type ExperimentDesign = z.infer<typeof experimentDesign>

export const modelSetup = z.object({ model: modelChoice, encoder: encoderChoice, mode: trainingMode })
export type ModelSetup = z.infer<typeof modelSetup>

const setups = z.array(modelSetup).max(labLimits.systems)

const trial = z.object({
  /** Counts from 0. */
  fold: count,
  /** `null` for imported predictions. */
  seed: count.nullable(),
  runId: id.nullable(),
  state: z.enum(['queued', 'running', 'finished', 'failed', 'cancelled']),
  progress: runProgress.nullable(),
  failure: problemShape.nullable(),
  seconds: z.number().nullable(),
  /** Only a model's first seed on the first fold keeps its checkpoint. */
  hasCheckpoint: z.boolean(),
  scores: described<TaskTallies>('Hits, spurious and missed on the test documents, by task and layer').nullable(),
})
export type Trial = z.infer<typeof trial>

/** A row of the results: a model with its `setup`, or imported predictions with a `name`. */
const system = z.object({ id, name: z.string().nullable(), setup: modelSetup.nullable(), trials: z.array(trial) })
export type LabSystem = z.infer<typeof system>

export const splitSizes = z.array(z.object({ train: count, dev: count, test: count }))

const experiment = z.object({
  id,
  name: z.string(),
  createdAt: time,
  /** The name of the release. The experiment has its own copy of the documents. */
  release: z.string(),
  design: experimentDesign,
  /** One for each fold. */
  sizes: splitSizes,
  systems: z.array(system),
})
export type Experiment = z.infer<typeof experiment>

const counted = z.array(z.object({ name: z.string(), documents: count }))
const releaseOutline = z.object({
  parts: counted,
  /** The metadata fields that have few enough values to be sources. */
  fields: z.array(z.object({ name: z.string(), values: counted })),
})
export type ReleaseOutline = z.infer<typeof releaseOutline>

const labError = z.object({
  /** Its id in the release. */
  document: z.string(),
  fold: count,
  seed: count.nullable(),
  error: described<ModelError>('Its kind, the gold, the prediction, and the text around them'),
})
export type LabError = z.infer<typeof labError>

const path = '/projects/{projectId}/experiments'
const inExperiment = inProject.extend({ experimentId: id })
const inSystem = inExperiment.extend({ systemId: id })
/** Without it, the counts of all seeds are added up. */
const seed = count.optional()

export const lab = {
  outline: route('manager', 'GET', '/projects/{projectId}/releases/{releaseId}/outline', 'How a release can be split')
    .input(inProject.extend({ releaseId: id }))
    .output(releaseOutline),

  list: route('manager', 'GET', path, 'List the experiments, newest first')
    .input(inProject)
    .output(z.array(experiment.omit({ systems: true }).extend({ systems: count, active: count }))),

  create: route('manager', 'POST', path, 'Freeze the splits of a release, and queue the runs of some models')
    .input(inProject.extend({ name, releaseId: id, design: experimentDesign, setups }))
    .output(experiment),

  get: route('manager', 'GET', `${path}/{experimentId}`, 'Read an experiment with the scores of its runs')
    .input(inExperiment)
    .output(experiment),

  delete: route('manager', 'DELETE', `${path}/{experimentId}`, 'Delete an experiment')
    .input(inExperiment)
    .output(nothing),

  /** Those that it has already are passed over. */
  addModels: route('manager', 'POST', `${path}/{experimentId}/systems`, 'Queue the runs of more models')
    .input(inExperiment.extend({ setups }))
    .output(nothing),

  removeSystem: route('manager', 'DELETE', `${path}/{experimentId}/systems/{systemId}`, 'Remove a row of the results')
    .input(inSystem)
    .output(nothing),

  cancel: route('manager', 'POST', `${path}/{experimentId}/cancel`, "Stop an experiment's runs, or one model's")
    .input(inExperiment.extend({ systemId: id.optional() }))
    .output(nothing),

  resume: route('manager', 'POST', `${path}/{experimentId}/resume`, 'Queue again the runs that failed or were stopped')
    .input(inExperiment)
    .output(nothing),

  losses: route('manager', 'GET', `${path}/{experimentId}/losses`, "The loss curve of each model's first run")
    .input(inExperiment)
    .output(z.array(z.object({ systemId: id, losses: z.array(lossPoint) }))),

  analysis: route('manager', 'GET', `${path}/{experimentId}/analysis`, 'Scores by label, length, source and case')
    .input(inExperiment.extend({ seed, field: field.optional() }))
    .output(
      z.object({
        /** The release's, with any labels that only imported predictions have. */
        schema: described<Schema>('The schema'),
        fields: z.array(z.string()),
        /** The one by which sources were told apart. */
        field: z.string().nullable(),
        systems: z.array(z.object({ id, runs: count, analysis: described<Analysis>('Slices, errors and confusion') })),
      }),
    ),

  errors: route('manager', 'POST', `${path}/{experimentId}/systems/{systemId}/errors`, "List a system's errors")
    .input(
      inSystem.extend({
        seed,
        layer: z.enum(LAYERS),
        kind: z.enum(ERROR_KINDS).optional(),
        /** Of the confusion matrix: the gold's label and the predicted one. */
        cell: z.tuple([z.string().nullable(), z.string().nullable()]).optional(),
        ...paging,
      }),
    )
    /** `withheld` counts the errors in documents that the caller has still to label. */
    .output(pageOf(labError).extend({ withheld: count })),

  document: route('manager', 'POST', `${path}/{experimentId}/systems/{systemId}/document`, 'Gold beside a prediction')
    .input(inSystem.extend(labError.omit({ error: true }).shape))
    .output(
      z.object({
        /** In the project today, unless it has been deleted. */
        current: z.object({ documentId: id, number: count }).nullable(),
        text: z.string(),
        gold: z.array(z.unknown()) as z.ZodType<Sheet>,
        predicted: z.array(z.unknown()) as z.ZodType<Sheet>,
      }),
    ),

  /** A checkpoint that saw held-out or unsettled documents is not used: its model is `training` again without them. */
  use: route('manager', 'POST', `${path}/{experimentId}/systems/{systemId}/use`, 'Use a model for suggestions')
    .input(inSystem.extend({ autoTrain: z.boolean() }))
    .output(z.object({ outcome: z.enum(['inUse', 'training']) })),
}
