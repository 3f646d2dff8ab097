import { type LossPoint, limits, type Run } from '#api'
import { groupBy } from '#core'
import { fail, problem } from '#messages'
import { parseManifest } from '#suggest'
import type { App } from '../app.ts'
import { fromJson, toJson } from '../database/columns.ts'
import { receiveFile, sendFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { handedInRun } from '../learning/handed-in.ts'
import { loadSettings } from '../settings/store.ts'
import { markLearned } from '../training/choice.ts'
import { recordOutcome } from '../training/publish.ts'
import { endRuns, failRuns, isLoopRun, modelOf } from '../training/runs.ts'
import { leasedLoopRun, leasedRun, leaseRun, leaseTime, noteSeen } from './leases.ts'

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

async function uploadedManifest({ parts }: App, runId: string, sent: object) {
  const manifest = parseManifest(sent)
  for (const [name, { hash, bytes }] of Object.entries(manifest.parts))
    if ((await parts.reserve(runId, hash)) !== bytes) fail('run.partMissing', { name })
  return manifest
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
    const run = await leasedLoopRun(app.db, caller.worker, input)
    const { id, heldOutDocuments } = run
    const manifest = await uploadedManifest(app, id, input.manifest)
    // A worker from before there was a choice of model trains the default whatever the job says.
    if (manifest.model !== (modelOf(run).model ?? 'joint')) fail('run.otherModel')
    const { candidate, current = candidate } = input.heldOut
    if (candidate.length !== heldOutDocuments || current.length !== heldOutDocuments)
      fail('request.invalid', { reason: 'heldOut' })

    const outcome = { ...(await app.tasks.run('judgeCandidate', input.heldOut)), manifest }
    await app.db
      .transaction()
      .execute(async tx => recordOutcome(tx, await leasedLoopRun(tx, caller.worker, input), outcome, app.now()))
    await app.parts.prune()
  }),

  completeTrial: api.work.completeTrial.handler(async ({ input, context: { app, caller } }) => {
    const { db, parts, now } = app
    const { id: runId } = await leasedRun(db, caller.worker, input)
    const manifest = input.manifest && (await uploadedManifest(app, runId, input.manifest))
    if ((await parts.reserve(runId, input.predictions)) === undefined) fail('run.partMissing', { name: 'predictions' })
    await withScratchFile(app, async path => {
      const job = { runId, partsDir: parts.folder, sentPath: parts.pathOf(input.predictions), path }
      const { hash, scores } = await app.tasks.run('scoreTrial', job)
      await db.transaction().execute(async tx => {
        await leasedRun(tx, caller.worker, input)
        await endRuns(tx, 'finished', now())
          .set({ manifest: manifest ? toJson(manifest) : null })
          .where('id', '=', runId)
          .execute()
        await tx
          .updateTable('trials')
          .set({ hash, scores: toJson(scores) })
          .where('runId', '=', runId)
          .execute()
        await tx.deleteFrom('partUses').where('runId', '=', runId).where('hash', '=', input.predictions).execute()
        await parts.adopt(path, hash)
      })
    })
    await parts.prune()
  }),

  fail: api.work.fail.handler(async ({ input, context: { app, caller } }) => {
    const { id } = await leasedRun(app.db, caller.worker, input)
    await failRuns(app.db, input.problem, app.now()).where('id', '=', id).execute()
    await app.parts.prune()
  }),
}

const leaseOf = ({ params }: TransferCall) => ({ runId: params.runId!, lease: Number(params.lease) })

const runOf = (call: TransferCall) => leasedRun(call.app.db, call.caller.worker, leaseOf(call))

export async function readJob(call: TransferCall) {
  const { app, response } = call
  const run = await runOf(call)
  await withScratchFile(app, async path => {
    if (isLoopRun(run)) {
      const { facts, newlyLearned } = await app.tasks.run('writeJob', { run, path, now: app.now() })
      await markLearned(app.db, newlyLearned)
      await app.db.updateTable('runs').set(facts).where('id', '=', run.id).where('lease', '=', run.lease).execute()
    } else await app.tasks.run('writeTrial', { runId: run.id, partsDir: app.parts.folder, path })
    await sendFile(response.type('json'), path)
  })
}

export async function readPart(call: TransferCall) {
  const { app, caller } = call
  const { projectId } = await runOf(call).catch(() => handedInRun(app.db, caller.worker, leaseOf(call), app.now()))
  await sendFile(call.response, await app.parts.pathIn(projectId, call.params.hash!))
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
