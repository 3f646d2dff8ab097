import type { LabelId } from '#core'
import type { Claim, Claims } from './claims.ts'
import type { MatchTerm, RatingTerm } from './coefficients.ts'
import { compareClaims } from './compare.ts'
import { ABSENT, Categories, NOTHING, RATINGS } from './items.ts'
import { Log, type Run } from './log.ts'
import type { AgreementLayer, ConfusionCell } from './types.ts'
import { type UnitizedDocument, Unitizer } from './unitizing.ts'

/** One document's annotators, in order of name, with what they claim. */
export interface Comparison {
  readonly claims: readonly Claims[]
  readonly textLength: number
  /** Labels added after this revision were left out of the claims. */
  readonly revision: number | undefined
  /** The number of the pair that annotators `i` and `j` make, where `i < j`. */
  pairOf(i: number, j: number): number
}

/** What one document adds to a layer's counts. */
export interface Entry extends Run {
  readonly units?: UnitizedDocument
}

/** The cells of one pair of annotators, for the items that have the same number of raters and the same known labels. */
interface Table {
  readonly pair: number
  readonly raters: number
  readonly revision: number | undefined
  readonly ratings: Map<number, number>
  /** The first of a label's three cells, in the order of `MATCHES`. */
  readonly matches: Map<LabelId, number>
}

const MATCHES = ['same', 'near', 'none'] as const
const MAX_CATEGORIES = 2 ** 20
const UNITIZED: readonly AgreementLayer[] = ['entity', 'triggerDetection', 'eventType']

export class Confusion {
  private readonly rows = new Map<LabelId, Map<LabelId | null, { agreed: number; disagreed: number }>>()

  /** The cell for two claims, either of which may be missing. */
  static cellOf(a: Claim | undefined, b: Claim | undefined): [LabelId, LabelId | null] {
    if (!a || !b) return [(a ?? b)!.label, null]
    return a.label < b.label ? [a.label, b.label] : [b.label, a.label]
  }

  add([first, second]: [LabelId, LabelId | null], agreed: boolean): void {
    let row = this.rows.get(first)
    if (!row) {
      row = new Map()
      this.rows.set(first, row)
    }
    const counts = row.get(second)
    if (!counts) row.set(second, { agreed: Number(agreed), disagreed: Number(!agreed) })
    else if (agreed) counts.agreed++
    else counts.disagreed++
  }

  cells = (): ConfusionCell[] =>
    [...this.rows].flatMap(([first, row]) => Array.from(row, ([second, counts]) => ({ first, second, ...counts })))
}

/** Turns one layer of each document into counts that can be added up, and knows what each count means. */
export class Ledger {
  /** How many cells there are. */
  size = 0
  readonly confusion = new Confusion()
  readonly unitizer: Unitizer | undefined
  private readonly log = new Log()
  private readonly categories = new Categories()
  private readonly tables = [] as Table[][]

  constructor(readonly layer: AgreementLayer) {
    this.unitizer = UNITIZED.includes(layer) ? new Unitizer() : undefined
  }

  private tableFor(pair: number, raters: number, revision: number | undefined): Table {
    this.tables[pair] ??= []
    const tables = this.tables[pair]
    for (const table of tables) if (table.raters === raters && table.revision === revision) return table
    tables.push({ pair, raters, revision, ratings: new Map(), matches: new Map() })
    return tables.at(-1)!
  }

  private cellFor<Key>(cells: Map<Key, number>, key: Key, width: number): number {
    const known = cells.get(key)
    if (known !== undefined) return known
    cells.set(key, this.size)
    this.size += width
    return this.size - width
  }

  enter({ claims, textLength, revision, pairOf }: Comparison): Entry {
    const { log } = this
    const from = log.length
    const emit = (ratings: readonly number[], count: number) => {
      if (count === 0) return
      let raters = 0
      for (const rating of ratings) if (rating !== ABSENT) raters++
      for (let j = 1; j < ratings.length; j++) {
        for (let i = 0; i < j; i++) {
          if (ratings[i] === ABSENT || ratings[j] === ABSENT) continue
          const table = this.tableFor(pairOf(i, j), raters, revision)
          log.add(this.cellFor(table.ratings, ratings[i]! * MAX_CATEGORIES + ratings[j]!, 1), count)
        }
      }
    }
    RATINGS[this.layer].rate({ claims, textLength, categories: this.categories, emit })

    const lists = claims.map(each => each[this.layer])
    for (let j = 1; j < lists.length; j++) {
      for (let i = 0; i < j; i++) {
        const { matches } = this.tableFor(pairOf(i, j), lists.length, revision)
        compareClaims(lists[i]!, lists[j]!, (match, a, b) => {
          this.confusion.add(Confusion.cellOf(a, b), match === 'same')
          if (match === 'same' || match === 'near')
            log.add(this.cellFor(matches, a!.label, 3) + MATCHES.indexOf(match), 2)
          else for (const claim of [a, b]) if (claim) log.add(this.cellFor(matches, claim.label, 3) + 2, 1)
        })
      }
    }
    return { from, to: log.length, units: this.unitizer?.enter(lists, textLength, revision) }
  }

  private allTables = () => this.tables.flat()

  /** The sum of some documents' counts. After the cells comes each table's total of items. */
  pool(entries: readonly Entry[]): Float64Array {
    const tables = this.allTables()
    const pooled = new Float64Array(this.size + tables.length)
    const { keys, amounts } = this.log
    for (const { from, to } of entries) for (let i = from; i < to; i++) pooled[keys[i]!]! += amounts[i]!
    tables.forEach((table, i) => {
      for (const cell of table.ratings.values()) pooled[this.size + i]! += pooled[cell]!
    })
    return pooled
  }

  ratingTerms(): RatingTerm[] {
    return this.allTables().flatMap(({ pair, raters, ratings }) =>
      Array.from(ratings, ([key, cell]): RatingTerm => {
        return { cell, pair, raters, first: Math.floor(key / MAX_CATEGORIES), second: key % MAX_CATEGORIES, sign: 1 }
      }),
    )
  }

  /** The ratings as "has the label" or not. Items that nobody gave it are what is left of each table's total. */
  labelTerms(label: LabelId, isKnown: (revision: number | undefined) => boolean): RatingTerm[] {
    const has = this.categories.labels.map(labels => Number(labels.includes(label)))
    const blank = { first: NOTHING, second: NOTHING }
    const totals = this.allTables().flatMap(({ pair, raters, revision }, i): RatingTerm[] =>
      isKnown(revision) ? [{ cell: this.size + i, pair, raters, ...blank, sign: 1 }] : [],
    )
    const marked = this.ratingTerms().filter(term => has[term.first] || has[term.second])
    return totals.concat(
      marked.map(term => ({ ...term, first: has[term.first]!, second: has[term.second]! })),
      marked.map((term): RatingTerm => ({ ...term, ...blank, sign: -1 })),
    )
  }

  matchTerms(): (MatchTerm & { readonly label: LabelId })[] {
    return this.allTables().flatMap(({ pair, raters, matches }) =>
      [...matches].flatMap(([label, cell]) =>
        MATCHES.map((match, i) => ({ cell: cell + i, pair, raters, match, label })),
      ),
    )
  }
}
