/** Checkpoints that leave and enter a project as single files. */
import { createReadStream, createWriteStream } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import * as z from 'zod'
import { type EncoderChoice, encoderChoice, limits, schemaShape } from '#api'
import { checkSchema } from '#core'
import { checkpointFile, MAX_CHECKPOINT_BYTES, openCheckpointFile, partsIn } from '#formats'
import { fail, ProblemError, problem } from '#messages'
import type { Manifest } from '#suggest'
import type { Database } from '../database/tables.ts'
import { found, parseQuery } from '../http/errors.ts'
import { fileStem, receiveFile, sendFile, withScratchFile, withScratchFolder } from '../http/files.ts'
import type { TransferCall } from '../http/implement.ts'
import { isHubName } from '../projects/settings.ts'
import { adoptCheckpoint } from './adoption.ts'
import { markLearned } from './choice.ts'
import { loadManifest } from './runs.ts'

export async function writeCheckpointFile(db: Database, job: { runId: string; partsDir: string; path: string }) {
  const manifest = (await loadManifest(db, job.runId)) ?? fail('checkpoint.gone')
  const file = checkpointFile(manifest, ({ hash }) => createReadStream(join(job.partsDir, hash)))
  await pipeline(file, createWriteStream(job.path))
}

/** Checks a checkpoint file, and writes each of its parts into `folder` under its hash. */
export async function unpackCheckpoint(_db: Database, { path, folder }: { path: string; folder: string }) {
  const { manifest, read } = await openCheckpointFile(path)
  const { data: schema, error } = schemaShape.safeParse(manifest.schema)
  if (!schema) fail('checkpoint.malformed', { reason: z.prettifyError(error).slice(0, 500) })
  const broken = checkSchema(schema)
  if (broken) throw new ProblemError(broken)
  for (const part of partsIn(manifest)) await writeFile(join(folder, part.hash), await read(part))
  return manifest
}

export async function downloadCheckpoint({ app, response, caller, params, signal }: TransferCall) {
  const { project } = caller
  const run = app.db.selectFrom('runs').select(['id', 'number']).where('projectId', '=', project.id)
  const { id: runId, number } = found(await run.where('id', '=', params.runId!).executeTakeFirst())
  await withScratchFile(app, async path => {
    await app.tasks.run('writeCheckpointFile', { runId, partsDir: app.parts.folder, path }, signal)
    await sendFile(
      response.attachment(`${fileStem(project.name)}-${number > 0 ? 'model' : 'lab'}-${Math.abs(number)}.zip`),
      path,
    )
  })
}

/** The encoder from which training goes on. A folder is of another machine, so then the project keeps its own. */
function encoderOf({ base: { name, layers } }: Manifest, current: EncoderChoice): EncoderChoice {
  const same = name === current.name && layers === (current.layers ?? layers)
  return (!same && isHubName(name) && encoderChoice.safeParse({ name, layers }).data) || current
}

const uploadQuery = z.object({
  name: z.string().trim().min(1).max(limits.nameLength),
  addLabels: z.stringbool().optional(),
  autoTrain: z.stringbool().optional(),
})

export async function uploadCheckpoint({ app, request, response, caller, signal }: TransferCall) {
  const { name: origin, ...options } = parseQuery(uploadQuery, request.query)
  const { id: projectId, settings } = caller.project
  await withScratchFolder(app, async folder => {
    const path = join(folder, 'upload')
    const tooLarge = problem('request.tooLarge', { megabytes: MAX_CHECKPOINT_BYTES / 2 ** 20 })
    await receiveFile(request, path, MAX_CHECKPOINT_BYTES, tooLarge)
    const manifest = await app.tasks.run('unpackCheckpoint', { path, folder }, signal)
    const seen = await app.tasks.run('documentsSeen', { projectId, ids: manifest.trainedOn, now: app.now() }, signal)
    if (seen.forbidden > 0) fail('checkpoint.sawHeldOut', { count: seen.forbidden })
    await markLearned(app.db, seen.ids)
    const setup = {
      encoder: encoderOf(manifest, settings.encoder),
      model: { name: manifest.model, settings: manifest.settings },
    }
    const adoption = await app.db.transaction().execute(async tx => {
      const adopted = await adoptCheckpoint(tx, projectId, { manifest, origin, ...setup, ...options }, app.now())
      for (const { hash } of partsIn(manifest)) await app.parts.adopt(join(folder, hash), hash)
      return adopted
    })
    await app.parts.prune()
    response.json(adoption)
  })
}
