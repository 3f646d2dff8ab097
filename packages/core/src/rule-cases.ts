/** The pairs and chains in a document that rules are about. Their number grows linearly with the document. */
import { isNode, type MarkId, marksOf, type NodeMark, type RelationMark, type Sheet } from './marks.ts'
import { countBelow } from './offsets.ts'
import { reverseTie, ruleLimits, tieOf } from './rules.ts'
import type { Schema, Tie } from './schema.ts'
import { compareRanges, type TextRange } from './span.ts'

/** An `Example`, or any valid sheet in today's labels, with the sentences of its text. */
export interface RuleDocument {
  readonly marks: Sheet
  readonly sentences: readonly TextRange[]
  /** No case rests on one of these marks, nor on its absence. */
  readonly disputed?: readonly MarkId[]
  /** A rule that names a label added after this revision has no cases here. */
  readonly schemaRevision?: number
}

/** How one node stands to another. */
export interface Standing {
  readonly from: NodeMark
  readonly to: NodeMark
  /** `none` alone if there are no `relations`. */
  readonly ties: readonly Tie[]
  readonly relations: readonly RelationMark[]
  /** How many sentences apart they start. */
  readonly apart: number
  /** Whether `from` comes first in the text. */
  readonly inOrder: boolean
}

/** A has the `first` tie to the `middle` node, which has the `second` tie to C. `across` is from A to C. */
export interface Chain {
  readonly first: Tie
  readonly middle: NodeMark
  readonly second: Tie
  readonly across: Standing
}

interface Spot {
  readonly mark: NodeMark
  /** Its place among the nodes of its kind, in reading order. */
  readonly rank: number
  readonly sentence: number
  readonly partners: Map<Spot, RelationMark[]>
}

const unrelated: readonly Tie[] = ['none']

export class RuleCases {
  private readonly byKind: Record<NodeMark['kind'], Spot[]> = { entity: [], event: [] }
  private readonly spots = new Map<MarkId, Spot>()
  private readonly disputed: ReadonlySet<MarkId>

  constructor(
    private readonly schema: Schema,
    { marks, sentences, disputed }: RuleDocument,
  ) {
    this.disputed = new Set(disputed)
    const starts = sentences.map(sentence => sentence.start)
    const nodes = marks.filter(isNode).filter(mark => !this.disputed.has(mark.id))
    for (const mark of nodes.sort((a, b) => compareRanges(a.span, b.span))) {
      const sentence = countBelow(starts, mark.span.start + 1)
      const spot = { mark, rank: this.byKind[mark.kind].length, sentence, partners: new Map() }
      this.byKind[mark.kind].push(spot)
      this.spots.set(mark.id, spot)
    }
    for (const relation of marksOf(marks, 'relation')) {
      const [from, to] = [this.spots.get(relation.from), this.spots.get(relation.to)]
      if (!from || !to) continue
      const shared = [...(from.partners.get(to) ?? []), relation]
      from.partners.set(to, shared)
      to.partners.set(from, shared)
    }
  }

  private standing(from: Spot, to: Spot): Standing | undefined {
    const relations = from.partners.get(to) ?? []
    if (relations.some(({ id }) => this.disputed.has(id))) return undefined
    const ties =
      relations.length > 0 ? relations.map(each => tieOf(this.schema, each.label, each.to === from.mark.id)) : unrelated
    const apart = Math.abs(from.sentence - to.sentence)
    return { from: from.mark, to: to.mark, ties, relations, apart, inOrder: from.rank < to.rank }
  }

  private around({ mark, rank }: Spot): Spot[] {
    const { neighbours } = ruleLimits
    return this.byKind[mark.kind].slice(Math.max(0, rank - neighbours), rank + neighbours + 1)
  }

  /** Every pair that is related or lies at most `reach` sentences apart: in both orders, unless of one type. */
  *pairs(reach: number): Generator<Standing> {
    for (const from of this.spots.values()) {
      const near = this.around(from).filter(
        to => to !== from && Math.abs(to.sentence - from.sentence) <= reach && !from.partners.has(to),
      )
      for (const to of [...from.partners.keys(), ...near]) {
        const standing = this.standing(from, to)
        if (standing && (standing.inOrder || from.mark.label !== to.mark.label)) yield standing
      }
    }
  }

  /**
   * Every related pair, with each third node that shares a sentence or a relation with either end. A chain that
   * reads the same from both ends is given once.
   */
  *chains(): Generator<Chain> {
    const touches = (a: Spot, b: Spot) => a.sentence === b.sentence || a.partners.has(b)
    for (const a of this.spots.values()) {
      for (const b of a.partners.keys()) {
        for (const c of this.around(b)) {
          if (c === a || c === b || !(touches(a, c) || touches(b, c))) continue
          yield* this.chainsThrough(a, b, c)
          if (!b.partners.has(c)) yield* this.chainsThrough(c, b, a)
        }
      }
    }
  }

  private *chainsThrough(a: Spot, b: Spot, c: Spot): Generator<Chain> {
    const across = this.standing(a, c)
    if (!across) return
    for (const first of this.standing(a, b)?.ties ?? [])
      for (const second of this.standing(b, c)?.ties ?? [])
        if (across.inOrder || first !== reverseTie(this.schema, second)) yield { first, middle: b.mark, second, across }
  }
}
