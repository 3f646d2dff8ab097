import { type Reader, recordItem } from './reader.ts'
import { checkPiece, linesOf, wholeText } from './source.ts'

const bare = (text: string, file: string, line?: number) =>
  recordItem({ text, meta: {}, status: 'unlabelled', marks: [] }, line === undefined ? { file } : { file, line })

/** Plain text. Paragraphs are separated by blank lines; line breaks inside a document are kept as they are. */
export const readText: Reader = async function* (file, { split = 'file' }) {
  if (split === 'file') return yield bare(await wholeText(file), file.name)
  let paragraph = ''
  let first = 0
  let lastEnding = ''
  for await (const { line, text, ending } of linesOf(file)) {
    if (!text.trim()) {
      if (paragraph) yield bare(paragraph, file.name, first)
      paragraph = ''
    } else if (split === 'line') yield bare(text, file.name, line)
    else {
      if (paragraph) paragraph += lastEnding
      else first = line
      paragraph += text
      lastEnding = ending
      checkPiece(paragraph.length, first)
    }
  }
  if (paragraph) yield bare(paragraph, file.name, first)
}
