import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { ExportOptions, ExportSummary } from '#api'
import { datasetFiles, Losses, type Partition, previewLosses, writeCorpus, zipped } from '#formats'
import { reportAgreement } from '../agreement/reports.ts'
import type { Database } from '../database/tables.ts'
import { type ExportJob, openCorpus } from './corpus.ts'

/** Such an export is a zip of its parts, with the schema and a data card. */
export const isSplit = ({ ratios, folds }: ExportOptions) => ratios !== undefined || folds !== undefined

const partitionOf = ({ ratios, folds, stratify, seed }: ExportJob): Partition => ({
  ratios: ratios?.split(',').map(Number) as Partition['ratios'],
  folds,
  stratify: stratify === 'label' || stratify === undefined ? stratify : { meta: stratify.slice('meta:'.length) },
  seed,
})

export async function summarizeExport(db: Database, job: ExportJob): Promise<ExportSummary> {
  const corpus = await openCorpus(db, job)
  return corpus.summary(await previewLosses(job.format, corpus.records(), corpus.options))
}

/**
 * Going through a file means that a slow download holds no snapshot open, and that a failure is never a short file.
 * With a `card`, the file is a zip even if the corpus is not split.
 */
export async function writeExport(
  db: Database,
  job: ExportJob & { path: string; card?: { name: string; description?: string } },
) {
  const corpus = await openCorpus(db, job)
  const options = { ...corpus.options, losses: new Losses() }
  const hash = createHash('sha256')
  const file = createWriteStream(job.path)

  async function dataset() {
    const agreement = await reportAgreement(
      db,
      { projectId: job.projectId, practice: job.state === 'practice' },
      corpus.chosen,
    )
    const facts = { name: corpus.project.name, ...job.card, agreement, ...partitionOf(job) }
    return zipped(datasetFiles(job.format, corpus.records, { ...options, ...facts }))
  }
  async function* pieces() {
    for await (const piece of job.card || isSplit(job)
      ? await dataset()
      : writeCorpus(job.format, corpus.records(), options)) {
      hash.update(piece)
      yield piece
    }
  }
  await pipeline(pieces, file)
  return { summary: corpus.summary(options.losses.list()), hash: hash.digest('hex'), bytes: file.bytesWritten }
}
