import {
  checkSpan,
  checkStructure,
  emptySchema,
  type IndexedText,
  indexMarks,
  isNode,
  type Mark,
  type MarkId,
  type Sheet,
  type Span,
  withoutRepeats,
} from '#core'
import { fail, type Problem, ProblemError } from '#messages'
import { nameOf } from './record.ts'

/** The span, once it is known to lie in the text and to cover the `quote` that the file gives for it, if any. */
export function quotedSpan(text: IndexedText, span: Span, quote?: string | null): Span {
  const broken = checkSpan(span, text.length)
  if (broken) throw new ProblemError(broken)
  const { start, end, fragments } = span
  const covered = quote == null ? undefined : text.slice(span)
  if (covered !== undefined && covered !== quote)
    fail('span.textMismatch', { start, end, quote: quote!.slice(0, 80), covered: covered.slice(0, 80) })
  return fragments ? { start, end, fragments } : { start, end }
}

type WithoutId<Each> = Each extends Mark ? Omit<Each, 'id'> : never
export type NewMark = WithoutId<Mark>

/** Collects one document's marks as a reader finds them. */
export class SheetBuilder {
  private readonly found: { mark: NewMark; id: MarkId | undefined }[] = []
  private readonly taken = new Set<MarkId>()

  constructor(readonly text: IndexedText) {}

  /** Adds a mark under the id that the file gives it. Links find entities and events by theirs, so those are unique. */
  add(mark: NewMark, id?: MarkId | number | null): void {
    if (!nameOf(mark.label).trim()) fail('schema.emptyName')
    const own = id == null ? undefined : String(id)
    if (own !== undefined && isNode(mark as Mark)) {
      if (this.taken.has(own)) fail('mark.duplicateId', { id: own })
      this.taken.add(own)
    }
    this.found.push({ mark, id: own })
  }

  has = (id: MarkId) => this.taken.has(id)

  /** The valid sheet. A broken link fails, or is left out if `onBroken` is there to be told. */
  finish(onBroken?: (found: Problem, mark: Mark) => void): Sheet {
    const used = new Set(this.taken)
    let count = 0
    const all = this.found.map(({ mark, id }) => {
      let own = id
      if (own === undefined || !isNode(mark as Mark)) {
        while (own === undefined || used.has(own)) own = `m${++count}`
        used.add(own)
      }
      return { id: own, ...mark } as Mark
    })
    const nodes = indexMarks(all.filter(mark => this.taken.has(mark.id)))
    const context = { schema: emptySchema, textLength: this.text.length }
    const sound = all.filter(mark => {
      const broken = checkStructure(context, mark, nodes)
      if (!broken) return true
      const named = 'label' in broken.values ? { ...broken, values: { label: nameOf(mark.label) } } : broken
      if (!onBroken) throw new ProblemError(named)
      onBroken(named, mark)
      return false
    })
    return withoutRepeats(emptySchema, sound)
  }
}
