import { fail } from '#messages'
import { LIMITS } from './options.ts'
import type { BinaryReader } from './reader.ts'
import { documentsOfParagraphs } from './text.ts'
import { checkedArchive } from './zip.ts'

interface WordElement {
  readonly type: string
  readonly value?: string
  readonly children?: readonly WordElement[]
}

function textOf({ type, value, children = [] }: WordElement): string {
  if (type === 'text') return value ?? ''
  if (type === 'tab' || type === 'break') return type === 'tab' ? '\t' : '\n'
  return children.map(textOf).join('') + (type === 'paragraph' ? '\n\n' : '')
}

/** The body of a Word file, tables included, with a blank line between paragraphs. */
export const readDocx: BinaryReader = async function* (source, { split = 'file' }) {
  const buffer = await checkedArchive(source, LIMITS.pieceBytes)
  const { default: mammoth } = await import('mammoth')
  let text = ''
  // The library's own raw text drops line breaks within a paragraph, which runs their words together.
  const transformDocument = (document: WordElement) => {
    text = textOf(document)
    return { ...document, children: [] }
  }
  await mammoth
    .convertToHtml({ buffer }, { transformDocument })
    .catch((error: Error) => fail('office.broken', { reason: error.message }))
  yield* documentsOfParagraphs(source.name, text.split(/\n{2,}/), split)
}
