import { createHash } from 'node:crypto'
import { expect } from 'vitest'
import { type Lease, leasedFiles, type Run, type RunKind } from '#api'
import type { Sheet } from '#core'
import type { LeasedTrial, TrainingJob } from '#trainer'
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

type Files = ReturnType<typeof leasedFiles>

async function upload(files: Files, content: string) {
  await files.write(partOf(content).hash, Buffer.from(content))
  return partOf(content)
}

async function uploadCheckpoint(files: Files, job: TrainingJob, encoder: string, heads: string) {
  const [body, head] = [await upload(files, encoder), await upload(files, heads)]
  return {
    version: 1,
    model: job.model ?? 'joint',
    mode: job.mode,
    base: { name: job.encoder.name, layers: 4, width: 8, fingerprint: 'f' },
    parts: { tokenizer: body, encoder: body, encoderInt8: body, encoderFloat: body, spanHead: head, linkHead: head },
    headsFor: body.hash,
    window: { target: 64, max: 128 },
    schema: job.schema,
    outputs: {
      spans: job.schema.labels.filter(({ kind }) => kind === 'entity').map(({ id }) => id),
      roles: [],
      relations: [],
    },
    overlaps: [['place', 'river']],
    thresholds: { span: 0.5, argument: 0.5, relation: 0.5 },
    trainedOn: job.train.map(example => example.id),
  }
}

/** Speaks the workers' protocol by hand, so that a test decides when a run ends and how well it scores. */
export async function scriptedWorker(lab: Lab, name = 'gpu') {
  const { id, token } = await lab.admin.api.workers.create({ name })
  const { api, connection } = lab.stranger(token)
  const claim = (mode: RunKind = 'quick') => api.work.claim({ device: 'cuda', modes: [mode] })

  async function hold<Job>(mode: RunKind) {
    const lease: Lease = await eventually(async () => (await claim(mode)) ?? expect.unreachable())
    const files = leasedFiles(connection, lease)
    return { lease, files, job: (await files.job()) as Job }
  }

  async function take(mode: Run['mode'] = 'quick') {
    const { lease, files, job } = await hold<TrainingJob>(mode)
    async function complete({ encoder = 'pretrained', hits = 3 }: Result = {}) {
      const manifest = await uploadCheckpoint(files, job, encoder, `heads ${lease.runId}`)
      const heldOut = {
        candidate: job.heldOut.map(() => scoring(hits)),
        current: job.current && job.heldOut.map(() => scoring(3)),
      }
      await api.work.complete({ ...lease, manifest, heldOut })
    }
    return { lease, files, job, complete }
  }

  async function takeTrial() {
    const { lease, files, job } = await hold<LeasedTrial>('lab')
    async function complete(predict: (position: number) => Sheet) {
      const manifest = job.keepCheckpoint
        ? await uploadCheckpoint(files, job, 'tuned', `heads ${lease.runId}`)
        : undefined
      const { hash } = await upload(files, JSON.stringify({ sheets: job.test.map((_, i) => predict(i)) }))
      await api.work.completeTrial({ ...lease, manifest, predictions: hash })
    }
    return { lease, job, complete }
  }
  return { id, api, claim, take, takeTrial }
}
