import { createHash } from 'node:crypto'
import { expect } from 'vitest'
import { type Lease, leasedFiles, type Run } from '#api'
import type { TrainingJob } from '#trainer'
import { eventually, type Lab } from './support.ts'

export const partOf = (content: string) => ({
  hash: createHash('sha256').update(content).digest('hex'),
  bytes: content.length,
})
const scoring = (hits: number) => ({ entity: { hits, spurious: 0, missed: 4 - hits } })

interface Result {
  readonly encoder?: string
  readonly hits?: number
}

/** Speaks the workers' protocol by hand, so that a test decides when a run ends and how well it scores. */
export async function scriptedWorker(lab: Lab, name = 'gpu') {
  const { id, token } = await lab.admin.api.workers.create({ name })
  const { api, connection } = lab.stranger(token)
  const claim = (mode: Run['mode'] = 'quick') => api.work.claim({ device: 'cuda', modes: [mode] })

  async function take(mode: Run['mode'] = 'quick') {
    const lease: Lease = await eventually(async () => (await claim(mode)) ?? expect.unreachable())
    const files = leasedFiles(connection, lease)
    const job = (await files.job()) as TrainingJob
    async function complete({ encoder = 'pretrained', hits = 3 }: Result = {}) {
      const heads = `heads ${lease.runId}`
      for (const content of [encoder, heads]) await files.write(partOf(content).hash, Buffer.from(content))
      const [body, head] = [partOf(encoder), partOf(heads)]
      const manifest = {
        version: 1,
        model: 'joint',
        mode,
        base: { name: job.encoder.name, layers: 4, width: 8, fingerprint: 'f' },
        parts: {
          tokenizer: body,
          encoder: body,
          encoderInt8: body,
          encoderFloat: body,
          spanHead: head,
          linkHead: head,
        },
        headsFor: body.hash,
        window: { target: 64, max: 128 },
        schema: job.schema,
        outputs: { spans: [], roles: [], relations: [] },
        thresholds: { span: 0.5, argument: 0.5, relation: 0.5 },
        trainedOn: job.train.map(example => example.id),
      }
      const heldOut = {
        candidate: job.heldOut.map(() => scoring(hits)),
        current: job.current && job.heldOut.map(() => scoring(3)),
      }
      await api.work.complete({ ...lease, manifest, heldOut })
    }
    return { lease, files, job, complete }
  }
  return { id, api, claim, take }
}
