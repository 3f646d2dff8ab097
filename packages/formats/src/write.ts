import { bratWriter } from './brat/write.ts'
import { conllWriter } from './conll.ts'
import { doccanoWriter } from './doccano.ts'
import { dueeWriter } from './duee.ts'
import { duieWriter } from './duie.ts'
import { dygieWriter } from './dygie.ts'
import { jsonlLine } from './jsonl.ts'
import { labelStudioWriter } from './label-studio.ts'
import type { WriteFormat } from './options.ts'
import { csvWriter, xlsxWriter } from './tables/events.ts'
import { texteeWriter } from './textee.ts'
import { jsonLinesWriter, Losses, type Records, type WriteOptions, type Writer } from './writer.ts'

const writers: Record<WriteFormat, Writer> = {
  jsonl: jsonLinesWriter(jsonlLine),
  doccano: doccanoWriter,
  uie: doccanoWriter,
  'label-studio': labelStudioWriter,
  brat: bratWriter,
  duee: dueeWriter,
  duie: duieWriter,
  conll: conllWriter,
  dygie: dygieWriter,
  textee: texteeWriter,
  csv: csvWriter,
  xlsx: xlsxWriter,
}

export const fileTypeOf = (format: WriteFormat): Pick<Writer, 'extension' | 'mediaType' | 'hasColumns'> =>
  writers[format]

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
