/** One system's scores, cut every way that a paper's results section cuts them. */
import { countBelow, indexText, type LabelId, type Schema, type Sheet } from '#core'
import { type Gold, judgeAgainst } from '../score.ts'
import { type Layer, TASKS, type Tally, type Task, type TaskTallies } from '../tally.ts'
import { CASES, caseFinder } from './cases.ts'
import { type ConfusionCell, cellsOf, type ErrorKind, pairErrors } from './errors.ts'

export const DIMENSIONS = ['label', 'length', 'source', 'case'] as const
export type Dimension = (typeof DIMENSIONS)[number]

export interface Slice extends TaskTallies {
  /** A label's id, a range of lengths such as `50–99`, a source (empty for none), or a `Case`. */
  readonly name: string
}

export interface Analysis {
  readonly overall: TaskTallies
  /** Labels have no identification scores, since identification ignores them. */
  readonly slices: Readonly<Record<Dimension, readonly Slice[]>>
  readonly errors: Partial<Record<Layer, Record<ErrorKind, number>>>
  /** A row adds up to the gold's count of its label, and a column to the prediction's. Empty cells are left out. */
  readonly confusion: Partial<Record<Layer, { gold: LabelId | null; predicted: LabelId | null; count: number }[]>>
}

export interface Attempt {
  readonly document: Gold & { readonly text: string }
  readonly source?: string
  readonly predicted: Sheet
}

/** In code points. Fixed, so that any two analyses can be set side by side. */
const lengthSteps = [0, 50, 100, 200, 500, 1000, 3000]
const lengthNames = lengthSteps.map((from, i) =>
  i + 1 < lengthSteps.length ? `${from}–${lengthSteps[i + 1]! - 1}` : `${from}+`,
)

/** A document's value of a metadata field, as the name of a source. Empty if it has none. */
export function sourceIn(meta: Readonly<Record<string, unknown>>, field: string): string {
  const value = Object.hasOwn(meta, field) ? (meta[field] ?? '') : ''
  return typeof value === 'string' ? value : JSON.stringify(value)
}

type Counts = Record<Task, Partial<Record<Layer, Record<keyof Tally, number>>>>

const noCounts = (): Counts => ({ classification: {}, identification: {} })

export function analyse(schema: Schema, attempts: Iterable<Attempt>): Analysis {
  const overall = noCounts()
  const sliced: Record<Dimension, Map<string, Counts>> = {
    label: new Map(),
    length: new Map(),
    source: new Map(),
    case: new Map(),
  }
  const slice = (by: Dimension, name: string) => sliced[by].get(name) ?? sliced[by].set(name, noCounts()).get(name)!
  const errors: Analysis['errors'] = {}
  const confusion: Analysis['confusion'] = {}
  const cells = new Map<string, { count: number }>()
  function confuse(layer: Layer, [gold, predicted]: ConfusionCell) {
    const key = `${layer}\0${gold}\0${predicted}`
    if (!cells.has(key)) {
      const cell = { gold, predicted, count: 0 }
      cells.set(key, cell)
      confusion[layer] ??= []
      confusion[layer].push(cell)
    }
    cells.get(key)!.count++
  }

  for (const { document, source = '', predicted } of attempts) {
    const length = lengthNames[countBelow(lengthSteps, indexText(document.text).length + 1) - 1]!
    const ofDocument = [overall, slice('length', length), slice('source', source)]
    const casesOf = caseFinder(document.text, document.marks, predicted)
    for (const task of TASKS) {
      const judgements = judgeAgainst(schema, document, task)(predicted)
      for (const judgement of judgements) {
        const { layer, label, outcome } = judgement
        const own = casesOf(judgement).map(name => slice('case', name))
        if (task === 'classification') own.push(slice('label', label))
        for (const { [task]: tallies } of [...ofDocument, ...own]) {
          tallies[layer] ??= { hits: 0, spurious: 0, missed: 0 }
          tallies[layer][outcome]++
        }
        if (task === 'classification' && outcome === 'hits') confuse(layer, [label, label])
      }
      if (task !== 'classification') continue
      for (const error of pairErrors(schema, document.marks, predicted, judgements)) {
        errors[error.layer] ??= { spurious: 0, missed: 0, wrongType: 0, wrongBoundary: 0 }
        errors[error.layer]![error.kind]++
        for (const cell of cellsOf(error)) confuse(error.layer, cell)
      }
    }
  }

  const listed = (by: Dimension, names: readonly string[]) =>
    names.filter(name => sliced[by].has(name)).map(name => ({ name, ...slice(by, name) }))
  const slices = {
    label: listed(
      'label',
      schema.labels.map(label => label.id),
    ),
    length: listed('length', lengthNames),
    source: listed('source', [...sliced.source.keys()].sort()),
    case: listed('case', CASES),
  }
  return { overall, slices, errors, confusion }
}
