import { readJsonl } from './jsonl.ts'
import { LIMITS, type ReadOptions } from './options.ts'
import { refusal } from './reader.ts'
import type { ReadItem } from './record.ts'
import { checkSize, openText, type Source } from './source.ts'
import { readText } from './text.ts'

/** Reads files of any format that Spanloop knows, as a stream. Bad input is yielded as a problem, never thrown. */
export async function* readCorpus(sources: readonly Source[], options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  for (const source of sources) {
    try {
      checkSize(source.size, LIMITS.fileBytes)
      const file = await openText(source, options.encoding)
      const format = options.format ?? (/^\s*[[{]/.test(file.head) ? 'jsonl' : 'text')
      yield { kind: 'file', file: file.name, format, encoding: file.encoding }
      yield* (format === 'text' ? readText : readJsonl)(file, options)
    } catch (error) {
      yield refusal(error, { file: source.name })
    }
  }
}
