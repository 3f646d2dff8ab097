import { jsonlLine } from './jsonl.ts'
import type { WriteFormat } from './options.ts'
import { jsonLinesWriter, Losses, type Records, type WriteOptions, type Writer } from './writer.ts'

const writers: Record<WriteFormat, Writer> = {
  jsonl: jsonLinesWriter(jsonlLine),
  doccano: jsonLinesWriter(jsonlLine),
  uie: jsonLinesWriter(jsonlLine),
}

export const fileTypeOf = (format: WriteFormat): Pick<Writer, 'extension' | 'mediaType'> => writers[format]

/** The pieces of one file, as a stream. Strings are to be written as UTF-8. */
export const writeCorpus = (format: WriteFormat, records: Records, options: WriteOptions = {}) =>
  writers[format].write(records, { ...options, losses: options.losses ?? new Losses() })

/** What writing the records in a format would lose, to be shown before the download. */
export async function previewLosses(format: WriteFormat, records: Records, options: WriteOptions = {}) {
  const losses = new Losses()
  for await (const _piece of writeCorpus(format, records, { ...options, losses }));
  return losses.list()
}
