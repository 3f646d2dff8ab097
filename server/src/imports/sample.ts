import type { ImportReport } from '#api'
import { indexText, ownSpan, removal, type Sheet } from '#core'
import type { DocumentRecord } from '#formats'

const sampleLength = 2000
const metaLength = 2000

/** The beginning of a document, with the marks that lie within it. */
export function sampleOf(name: string, { text, meta }: DocumentRecord, marks: Sheet): ImportReport['sample'][number] {
  const beyond = marks.filter(mark => (ownSpan(mark)?.end ?? 0) > sampleLength).map(mark => mark.id)
  const dropped = new Set(removal(marks, beyond).map(edit => edit.id))
  return {
    name,
    text: indexText(text).slice({ start: 0, end: sampleLength }),
    meta: JSON.stringify(meta).length <= metaLength ? meta : {},
    marks: marks.filter(mark => !dropped.has(mark.id)),
  }
}
