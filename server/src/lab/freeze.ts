/** From a release to an experiment's dataset, and from that to files for other systems. */
import { createWriteStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { posix } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { type ExperimentDesign, labLimits, type ReleaseOutline } from '#api'
import { groupBy } from '#core'
import {
  type DatasetDocument,
  type DocumentRecord,
  exampleOf,
  fileSource,
  groupDocuments,
  namedMarks,
  type OutputFile,
  readCorpus,
  SchemaMapper,
  schemaFileText,
  splitDocuments,
  writeCorpus,
  zipped,
} from '#formats'
import { fail, ProblemError } from '#messages'
import { sourceIn } from '#metrics'
import type { Database } from '../database/tables.ts'
import { projectDictionaries } from '../dictionaries/store.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import { loadRevision } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { type Dataset, readLabFile, writeLabFile } from './files.ts'

interface ReleaseFile {
  readonly projectId: string
  readonly releasePath: string
}

/** The release's finished documents, with the label ids that the project had when it was frozen. */
async function readRelease(db: Database, { projectId, releasePath }: ReleaseFile) {
  const records: DocumentRecord[] = []
  let revision = 0
  for await (const item of readCorpus([fileSource(releasePath, (await stat(releasePath)).size, 'release.zip')])) {
    if (item.kind === 'file' && item.format !== 'jsonl') fail('lab.releaseFormat')
    if (item.kind === 'problem') throw new ProblemError(item.problem)
    if (item.kind === 'schema') revision = item.schema.revision
    if (item.kind === 'record') records.push(item.record)
  }
  const mapper = new SchemaMapper(await loadRevision(db, projectId, revision))
  const adopted = records.map(record => ({ ...record, marks: mapper.adopt(record.marks) }))
  const { schema } = mapper
  const documents = groupDocuments(adopted).flatMap((document): DatasetDocument | [] => {
    const example = exampleOf(schema, document)
    const { meta, file = '' } = document.records[0]!
    return example ? { ...example, meta, part: posix.parse(file).name } : []
  })
  return { schema, documents }
}

const counted = (names: readonly string[]) =>
  Array.from(
    groupBy(names, name => name),
    ([name, own]) => ({ name, documents: own.length }),
  )

/** The metadata fields that have at least two values, and not one for nearly every document. `source` comes first. */
export function sourceFields(documents: readonly DatasetDocument[]): ReleaseOutline['fields'] {
  const entries = documents.flatMap(({ meta = {} }) =>
    Object.keys(meta).map(name => [name, sourceIn(meta, name)] as const),
  )
  return Array.from(
    groupBy(entries, ([name]) => name),
    ([name, own]) => {
      const absent = documents.length - own.filter(([, value]) => value).length
      const values = counted(own.flatMap(([, value]) => value || [])).sort((a, b) => b.documents - a.documents)
      return { name, values: absent > 0 ? [...values, { name: '', documents: absent }] : values }
    },
  )
    .filter(({ values }) => values.length > 1 && values.length <= Math.min(labLimits.sources, documents.length / 2))
    .sort((a, b) => Number(b.name === 'source') - Number(a.name === 'source'))
}

export async function outlineRelease(db: Database, release: ReleaseFile): Promise<ReleaseOutline> {
  const { documents } = await readRelease(db, release)
  return { parts: counted(documents.map(({ part }) => part!)), fields: sourceFields(documents) }
}

/** Puts each document in the part that the project has for it today, if it has one. */
async function inProjectParts(db: Database, projectId: string, documents: readonly DatasetDocument[], now: number) {
  const rows = await visibleDocuments(db, await loadProject(db, projectId))
    .select(['name', 'split'])
    .where(isSettled(now))
    .execute()
  const parts = new Map(rows.map(({ name, split }) => [name, split === 'heldOut' ? 'test' : split]))
  return documents.map(document => ({ ...document, part: parts.get(document.id) }))
}

export async function freezeDataset(
  db: Database,
  job: ReleaseFile & { split: ExperimentDesign['split']; path: string; now: number },
) {
  const { projectId, split, now } = job
  const { schema, documents: released } = await readRelease(db, job)
  const documents = split.kind === 'heldOut' ? await inProjectParts(db, projectId, released, now) : released
  const splits = await splitDocuments(documents, split.kind === 'heldOut' ? { kind: 'parts' } : split)
  const dictionaries = await projectDictionaries(db, projectId)
  return {
    hash: await writeLabFile(job.path, { schema, dictionaries, documents, splits }),
    sizes: splits.map(({ train, dev, test }) => ({ train: train.length, dev: dev.length, test: test.length })),
  }
}

/** A zip with each fold's train, dev and test files, so that another system can be run on exactly the same. */
export async function writeSplits(_db: Database, { datasetPath, path }: { datasetPath: string; path: string }) {
  const { schema, documents, splits } = await readLabFile<Dataset>(datasetPath)
  const recordAt = (at: number): DocumentRecord => {
    const { marks, meta = {}, ...rest } = documents[at]!
    return { ...rest, meta, status: 'finished', marks: namedMarks(schema, marks) }
  }
  async function* files(): AsyncGenerator<OutputFile> {
    for (const [fold, split] of splits.entries())
      for (const part of (['train', 'dev', 'test'] as const).filter(part => split[part].length > 0))
        yield {
          name: `${splits.length > 1 ? `fold_${fold + 1}/` : ''}${part}.jsonl`,
          content: writeCorpus('jsonl', split[part].map(recordAt), { schema }),
        }
    yield { name: 'schema.json', content: schemaFileText(schema) }
  }
  await pipeline(zipped(files()), createWriteStream(path))
}
