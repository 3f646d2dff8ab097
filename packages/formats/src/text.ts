import type { TextSplit } from './options.ts'
import { LIMITS } from './options.ts'
import { type Reader, recordItem } from './reader.ts'
import type { DocumentRecord, ReadItem } from './record.ts'
import { checkPiece, checkSize, type Line, linesOf } from './source.ts'

/**
 * Lines as bare documents. Paragraphs are separated by blank lines. Line breaks become LF, and white space at the end of
 * a line and blank lines at either end are dropped, so that a text gives the same document however it was saved.
 */
async function* documentsOfLines(
  file: string,
  lines: AsyncIterable<Line> | Iterable<Line>,
  split: TextSplit,
  meta: DocumentRecord['meta'] = {},
): AsyncGenerator<ReadItem> {
  let text = ''
  let gap = ''
  let first = 0
  const finished = () =>
    recordItem({ text, meta, status: 'unlabelled', marks: [] }, split === 'file' ? { file } : { file, line: first })
  for await (const { line, text: raw } of lines) {
    const next = raw.trimEnd()
    const isBlank = !next
    if (text && (split === 'line' || (split === 'paragraph' && isBlank))) {
      yield finished()
      text = ''
    }
    if (isBlank) gap += '\n'
    else {
      if (!text) first = line
      text = text ? `${text}${gap}\n${next}` : next
      gap = ''
    }
    checkPiece(text.length + gap.length, first)
  }
  if (text || split === 'file') yield finished()
}

/** For formats that know their paragraphs. A whole file gets a blank line between them. */
export function documentsOfParagraphs(
  file: string,
  paragraphs: readonly string[],
  split: TextSplit,
  meta?: DocumentRecord['meta'],
) {
  const lines = paragraphs
    .filter(text => text.trim())
    .flatMap((paragraph, i) => [...paragraph.split('\n'), ''].map(text => ({ line: i + 1, text })))
  return documentsOfLines(file, lines, split, meta)
}

export const readText: Reader = (file, { split = 'file' }) => {
  if (split === 'file') checkSize(file.size, LIMITS.pieceBytes)
  return documentsOfLines(file.name, linesOf(file), split)
}
