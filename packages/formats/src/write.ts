import { bratWriter } from './brat/write.ts'
import { doccanoWriter } from './doccano.ts'
import { jsonlLine } from './jsonl.ts'
import type { WriteFormat } from './options.ts'
import { jsonLinesWriter, Losses, type Records, type WriteOptions, type Writer } from './writer.ts'

const writers: Record<WriteFormat, Writer> = {
  jsonl: jsonLinesWriter(jsonlLine),
  doccano: doccanoWriter,
  uie: doccanoWriter,
  brat: bratWriter,
}

export const fileTypeOf = (format: WriteFormat): Pick<Writer, 'extension' | 'mediaType'> => writers[format]

/** The pieces of one file, as a stream. Strings are to be written as UTF-8. */
export const writeCorpus = (format: WriteFormat, records: Records, options: WriteOptions = {}) =>
  writers[format].write(records, { ...options, losses: options.losses ?? new Losses() })

/** The files of a format that is a folder, which `writeCorpus` gives as a zip. Undefined for any other format. */
export const writeFolder = (format: WriteFormat, records: Records, options: WriteOptions = {}) =>
  writers[format].files?.(records, { ...options, losses: options.losses ?? new Losses() })

/** What writing the records in a format would lose, to be shown before the download. */
export async function previewLosses(format: WriteFormat, records: Records, options: WriteOptions = {}) {
  const losses = new Losses()
  const counting = { ...options, losses }
  for await (const _piece of writeFolder(format, records, counting) ?? writeCorpus(format, records, counting));
  return losses.list()
}
