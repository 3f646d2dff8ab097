import * as z from 'zod'
import { count, described, id, name, problemShape, time } from '../shapes.ts'
import { nothing, route } from './route.ts'
import { lossPoint, runKind, runProgress } from './training.ts'

const worker = z.object({
  id,
  name: z.string(),
  /** The trainer that `spanloop serve` starts. */
  local: z.boolean(),
  online: z.boolean(),
  device: z.string().nullable(),
  seenAt: time.nullable(),
})
export type Worker = z.infer<typeof worker>

export const workers = {
  list: route('admin', 'GET', '/workers', 'List the workers').output(z.array(worker)),

  /** The token is shown only now. It goes in `spanloop worker --server URL --token TOKEN`. */
  create: route('admin', 'POST', '/workers', 'Make a token for a worker')
    .input(z.object({ name }))
    .output(worker.extend({ token: z.string() })),

  revoke: route('admin', 'DELETE', '/workers/{workerId}', "Withdraw a worker's token")
    .input(z.object({ workerId: id }))
    .output(nothing),
}

const lease = z.object({ runId: id, lease: count.describe('Goes up each time that the run is handed out') })
export type Lease = z.infer<typeof lease>

const tallies = z.array(
  z.partialRecord(
    z.enum(['entity', 'trigger', 'argument', 'attachedArgument', 'relation', 'eventRelation', 'class']),
    z.object({ hits: count, spurious: count, missed: count }),
  ),
)

const leasePath = '/worker/runs/{runId}/{lease}'

/** What a worker calls. Each call with a lease fails with `run.leaseLost` once the run has ended or moved on. */
export const work = {
  claim: route('worker', 'POST', '/worker/claim', 'Take a waiting run, if there is one')
    .input(z.object({ device: name, modes: z.array(runKind).max(runKind.options.length) }))
    .output(lease.extend({ mode: runKind, hubMirror: z.string().nullable() }).nullable()),

  renew: route('worker', 'POST', `${leasePath}/renew`, 'Report progress and keep the lease')
    .input(lease.extend({ progress: runProgress.optional(), losses: z.array(lossPoint).max(1000).default([]) }))
    .output(nothing),

  missingParts: route('worker', 'POST', `${leasePath}/missing-parts`, 'Which of these parts must be uploaded')
    .input(lease.extend({ hashes: z.array(id).max(100) }))
    .output(z.array(id)),

  complete: route('worker', 'POST', `${leasePath}/complete`, 'Hand in the result')
    .input(
      lease.extend({
        manifest: described<object>('The manifest, whose parts are all uploaded'),
        heldOut: z.object({ candidate: tallies.readonly(), current: tallies.readonly().optional() }),
      }),
    )
    .output(nothing),

  completeTrial: route('worker', 'POST', `${leasePath}/complete-trial`, "Hand in the result of an experiment's run")
    .input(
      lease.extend({
        manifest: described<object>('The manifest, if the job asks to keep the checkpoint').optional(),
        predictions: id.describe('The hash of an uploaded part: JSON with `sheets`, one for each test document'),
      }),
    )
    .output(nothing),

  fail: route('worker', 'POST', `${leasePath}/fail`, 'Say why the run failed')
    .input(lease.extend({ problem: problemShape }))
    .output(nothing),
}
