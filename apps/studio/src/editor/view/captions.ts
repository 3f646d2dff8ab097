import { type IndexedText, isNode, labelName, type Mark, type MarkIndex, type NodeMark, type Schema } from '#core'
import { excerpt } from '../model/text-units.ts'
import type { RowInput } from './row-layout.ts'
import type { Ruler } from './ruler.ts'

const longestName = 28

/** A model is never certain, so it is never shown as such. */
export const percent = (score: number) => `${Math.min(99, Math.round(score * 100))}%`

const attributesOf = (mark: Mark) =>
  Object.entries((isNode(mark) && mark.attributes) || {}).map(([name, value]) => (value === true ? name : value))

/** What tags and arcs say, and the room that this takes. */
export function captions(
  schema: Schema,
  text: IndexedText,
  index: MarkIndex,
  ruler: Ruler,
): Pick<RowInput, 'tagOf' | 'captionOf'> {
  const sized = (words: string, padding: number) => ({
    text: words,
    width: Math.ceil(ruler.labelWidth(words)) + padding,
  })
  const nameOf = (mark: Mark) => {
    const name = excerpt([labelName(schema, mark.label), ...attributesOf(mark)].join(' · '), longestName)
    // The card has the confidence of roles. Under the text it would crowd them.
    return mark.score === undefined || mark.kind === 'argument' ? name : `${name} ${percent(mark.score)}`
  }
  return {
    tagOf(marks) {
      const mark = marks[0]!
      const name = marks.length > 1 ? `${nameOf(mark)} ×${marks.length}` : nameOf(mark)
      return sized(name, mark.kind === 'event' ? 24 : 13)
    },
    captionOf(mark, far) {
      if (far === undefined) return sized(nameOf(mark), 8)
      const words = excerpt(text.slice((index.get(far) as NodeMark).span), 10)
      return sized(`${nameOf(mark)} ${far === mark.to ? '→' : '←'} ${words}`, 8)
    },
  }
}
