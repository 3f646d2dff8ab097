import * as z from 'zod'
import type { LayerTallies } from '#metrics'
import type { Manifest } from '#suggest'
import { count, described, id, problemShape, time } from '../shapes.ts'
import { modelChoice, progress } from './projects.ts'
import { inProject, nothing, route } from './route.ts'

export const trainingMode = z.enum(['quick', 'full'])

/** Runs of different kinds go side by side. `lab` runs belong to experiments, and are listed only there. */
export const runKind = z.enum([...trainingMode.options, 'lab'])
export type RunKind = z.infer<typeof runKind>

/** `done` and `total` count bytes when downloading, steps when training, and otherwise documents. */
export const runProgress = z.object({
  stage: z.enum(['download', 'encode', 'train', 'score']),
  done: count,
  total: count,
})

export const lossPoint = z.object({ step: count, loss: z.number() })
export type LossPoint = z.infer<typeof lossPoint>

const tallies = described<LayerTallies>('Hits, spurious and missed, by layer')

const run = z.object({
  id,
  /** Counts from 1 in each project. */
  number: count,
  mode: trainingMode,
  model: modelChoice,
  /** The file, project or experiment that its checkpoint came from, if it was not trained here. */
  origin: z.string().nullable(),
  /** Its checkpoint is still kept, so it can be downloaded or put in use. */
  hasCheckpoint: z.boolean(),
  /** `published`: its checkpoint replaced the one in use. `rejected`: it was clearly worse, or out of date. */
  state: z.enum(['queued', 'running', 'published', 'rejected', 'failed', 'cancelled']),
  createdAt: time,
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  worker: z.string().nullable(),
  device: z.string().nullable(),
  trainDocuments: count.nullable(),
  heldOutDocuments: count.nullable(),
  progress: runProgress.nullable(),
  /** On the held-out documents; `null` under ten of them. `previous` is the checkpoint that it was compared with. */
  scores: z
    .object({
      candidate: tallies,
      previous: tallies.nullable(),
      interval: z.object({ low: z.number(), high: z.number() }).optional(),
    })
    .nullable(),
  failure: problemShape.nullable(),
})
export type Run = z.infer<typeof run>

const checkpoint = z.object({
  id,
  runNumber: count,
  createdAt: time,
  /** A manager put it in use, so only a checkpoint that scores better on the held-out documents replaces it. */
  chosen: z.boolean(),
  origin: z.string().nullable(),
  manifest: described<Manifest>('The manifest'),
})
export type Checkpoint = z.infer<typeof checkpoint>

const news = z.object({
  schemaRevision: count,
  checkpointId: id.nullable(),
  /** The run in progress, or else the latest. */
  run: run.nullable(),
  progress,
  /** Whether any trainer is connected. Without one, runs stay queued. */
  trainerOnline: z.boolean(),
})
export type News = z.infer<typeof news>

const adoptionOptions = z.object({
  /** Adds the checkpoint's labels that the project lacks. Without it they are never suggested. */
  addLabels: z.boolean().optional(),
  /** Whether the project goes on retraining by itself, as it does by default. */
  autoTrain: z.boolean().optional(),
})
export type AdoptionOptions = z.infer<typeof adoptionOptions>

/** The names of the checkpoint's labels that were added to the project, and of those that it still lacks. */
const adoption = z.object({ added: z.array(z.string()), unmatched: z.array(z.string()) })
export type Adoption = z.infer<typeof adoption>

const inRun = inProject.extend({ runId: id })

export const training = {
  news: route('annotator', 'GET', '/projects/{projectId}/news', 'What an open page polls for')
    .input(inProject)
    .output(news),

  /** Fetch its parts with `downloadPart`. */
  checkpoint: route('annotator', 'GET', '/projects/{projectId}/checkpoint', 'Read the checkpoint in use')
    .input(inProject)
    .output(checkpoint.nullable()),

  runs: route('annotator', 'GET', '/projects/{projectId}/runs', 'List the latest runs, newest first')
    .input(inProject)
    .output(z.array(run)),

  run: route('annotator', 'GET', '/projects/{projectId}/runs/{runId}', 'Read a run with its loss curve')
    .input(inRun)
    .output(run.extend({ losses: z.array(lossPoint) })),

  /** Gives the waiting or running run of that mode if there is one. */
  start: route('manager', 'POST', '/projects/{projectId}/runs', 'Train now')
    .input(inProject.extend({ mode: trainingMode }))
    .output(run),

  cancel: route('manager', 'POST', '/projects/{projectId}/runs/{runId}/cancel', 'Stop a run')
    .input(inRun)
    .output(nothing),

  /** The project takes over the run's model and encoder. */
  use: route(
    'manager',
    'POST',
    '/projects/{projectId}/runs/{runId}/use',
    "Promote a run's checkpoint, or roll back to it",
  )
    .input(inRun.extend({ autoTrain: z.boolean() }))
    .output(nothing),

  /** The caller must manage both projects. Labels are matched by name. */
  copy: route('manager', 'POST', '/projects/{projectId}/checkpoint/copy', "Start from another project's checkpoint")
    .input(inProject.extend({ fromProjectId: id, ...adoptionOptions.shape }))
    .output(adoption),
}
