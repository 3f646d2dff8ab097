import { type LossPoint, limits, type Run } from '#api'
import { groupBy } from '#core'
import { fail, problem } from '#messages'
import { parseManifest } from '#suggest'
import { batchesOf, letOthersIn } from '../database/batches.ts'
import { fromJson, toJson } from '../database/columns.ts'
import { receiveFile, sendFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadSettings } from '../settings/store.ts'
import { recordOutcome } from '../training/publish.ts'
import { failRuns } from '../training/runs.ts'
import { leasedRun, leaseRun, leaseTime, noteSeen } from './leases.ts'

const maxLossPoints = 400

/** Halves a curve that has grown long, by averaging over equal stretches of steps. */
function thinned(points: readonly LossPoint[]): LossPoint[] {
  if (points.length <= maxLossPoints) return [...points]
  const width = ((points.at(-1)!.step + 1) * 2) / maxLossPoints
  return Array.from(groupBy(points, point => Math.floor(point.step / width)).values(), group => ({
    step: group.at(-1)!.step,
    loss: group.reduce((sum, point) => sum + point.loss, 0) / group.length,
  }))
}

export const workRoutes = {
  claim: api.work.claim.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      await noteSeen(tx, caller.worker, app.now(), input.device)
      const leased = await leaseRun(tx, caller.worker, input.device, input.modes, app.now())
      return leased ? { ...leased, hubMirror: (await loadSettings(tx)).hubMirror } : null
    }),
  ),

  renew: api.work.renew.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const run = await leasedRun(tx, caller.worker, input)
      await noteSeen(tx, caller.worker, app.now())
      const losses = toJson(thinned([...fromJson(run.losses), ...input.losses]))
      const progress = input.progress && toJson<Run['progress']>(input.progress)
      await tx
        .updateTable('runs')
        .set({ leasedUntil: app.now() + leaseTime, progress, losses })
        .where('id', '=', run.id)
        .execute()
    }),
  ),

  missingParts: api.work.missingParts.handler(async ({ input, context: { app, caller } }) => {
    const run = await leasedRun(app.db, caller.worker, input)
    const sizes = await Promise.all(input.hashes.map(hash => app.parts.reserve(run.id, hash)))
    return input.hashes.filter((_, i) => sizes[i] === undefined)
  }),

  complete: api.work.complete.handler(async ({ input, context: { app, caller } }) => {
    const { id, heldOutDocuments } = await leasedRun(app.db, caller.worker, input)
    const manifest = parseManifest(input.manifest)
    for (const [name, { hash, bytes }] of Object.entries(manifest.parts))
      if ((await app.parts.reserve(id, hash)) !== bytes) fail('run.partMissing', { name })
    const { candidate, current = candidate } = input.heldOut
    if (candidate.length !== heldOutDocuments || current.length !== heldOutDocuments)
      fail('request.invalid', { reason: 'heldOut' })

    const outcome = {
      ...(await app.tasks.run('judgeCandidate', input.heldOut)),
      manifest,
      uncertainty: input.uncertainty,
    }
    await app.db
      .transaction()
      .execute(async tx => recordOutcome(tx, await leasedRun(tx, caller.worker, input), outcome, app.now()))
    await app.parts.prune()
  }),

  fail: api.work.fail.handler(async ({ input, context: { app, caller } }) => {
    const { id } = await leasedRun(app.db, caller.worker, input)
    await failRuns(app.db, input.problem, app.now()).where('id', '=', id).execute()
    await app.parts.prune()
  }),
}

const runOf = ({ app, caller, params }: TransferCall) =>
  leasedRun(app.db, caller.worker, { runId: params.runId!, lease: Number(params.lease) })

export async function readJob(call: TransferCall) {
  const { app, response } = call
  const run = await runOf(call)
  await withScratchFile(app, async path => {
    const { facts, newlyLearned } = await app.tasks.run('writeJob', { run, path, now: app.now() })
    for (const ids of batchesOf(newlyLearned, 2000)) {
      await app.db.updateTable('documents').set({ learned: 1 }).where('id', 'in', ids).execute()
      await letOthersIn()
    }
    await app.db.updateTable('runs').set(facts).where('id', '=', run.id).where('lease', '=', run.lease).execute()
    await sendFile(response.type('json'), path)
  })
}

export async function readPart(call: TransferCall) {
  const { projectId } = await runOf(call)
  await sendFile(call.response, await call.app.parts.pathIn(projectId, call.params.hash!))
}

export async function writePart(call: TransferCall) {
  const { app, request, response, params } = call
  const run = await runOf(call)
  await withScratchFile(app, async path => {
    const tooLarge = problem('request.tooLarge', { megabytes: limits.partBytes / 2 ** 20 })
    const { hash } = await receiveFile(request, path, limits.partBytes, tooLarge)
    if (hash !== params.hash) fail('run.partDamaged')
    await app.parts.reserve(run.id, hash)
    await app.parts.adopt(path, hash)
  })
  response.status(204).end()
}
