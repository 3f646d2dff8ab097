/** What `evaluate --details` adds: the lab's analysis of one system. */
import { labelName, type Schema } from '#core'
import {
  type Analysis,
  CASE_WORDING,
  type Case,
  ERROR_KINDS,
  ERROR_WORDING,
  f1,
  formatTable,
  LAYERS,
  MATCHING_RULES,
  precision,
  recall,
  TASKS,
  type Tally,
  type TaskTallies,
} from '#metrics'

export const scoresOf = (tally: Tally) => ({
  precision: precision(tally),
  recall: recall(tally),
  f1: f1(tally),
  ...tally,
})

export const scoreHeadings = ['Precision', 'Recall', 'F1', 'Gold', 'Predicted']

export function scoreCells({ precision, recall, f1, hits, missed, spurious }: ReturnType<typeof scoresOf>) {
  const percent = (share: number | null) => (share === null ? 'undefined' : (100 * share).toFixed(1))
  return [...[precision, recall, f1].map(percent), hits + missed, hits + spurious]
}

const cuts = ['length', 'source', 'case'] as const

const scored = (tallies: TaskTallies) =>
  Object.fromEntries(
    TASKS.map(task => [
      task,
      Object.fromEntries(Object.entries(tallies[task]).map(([layer, tally]) => [layer, scoresOf(tally)])),
    ]),
  )

export function detailsAsJson(schema: Schema, { overall, slices, errors, confusion }: Analysis) {
  const named = (label: string | null) => label && labelName(schema, label)
  const matrices = Object.entries(confusion).map(([layer, cells]) => [
    layer,
    cells.map(({ gold, predicted, count }) => ({ gold: named(gold), predicted: named(predicted), count })),
  ])
  return {
    overall: scored(overall),
    ...Object.fromEntries(cuts.map(cut => [cut, slices[cut].map(slice => ({ name: slice.name, ...scored(slice) }))])),
    errors,
    confusion: Object.fromEntries(matrices),
  }
}

export function detailsAsText({ overall, slices, errors }: Analysis): string {
  const nameOf = (cut: (typeof cuts)[number], name: string) =>
    cut === 'case' ? CASE_WORDING[name as Case].name.en : `${cut} ${name || '(none)'}`
  const shown = cuts.filter(cut => cut !== 'source' || slices.source.some(slice => slice.name))
  const groups = [
    { ...overall, name: 'all' },
    ...shown.flatMap(cut => slices[cut].map(slice => ({ ...slice, name: nameOf(cut, slice.name) }))),
  ]
  const tables = LAYERS.flatMap(layer =>
    TASKS.filter(task => overall[task][layer]).map(task => {
      const rows = groups.flatMap(({ name, [task]: { [layer]: tally } }) =>
        tally ? [[name, ...scoreCells(scoresOf(tally))]] : [],
      )
      const table = formatTable({ rows: [['', ...scoreHeadings], ...rows], nameColumns: 1 }, 'text')
      return `${layer}, ${task}. ${MATCHING_RULES[layer][task].en}\n${table}`
    }),
  )
  const counts = LAYERS.flatMap(layer =>
    errors[layer] ? [[layer, ...ERROR_KINDS.map(kind => errors[layer]![kind])]] : [],
  )
  const headings = ['Errors', ...ERROR_KINDS.map(kind => ERROR_WORDING[kind].name.en)]
  const rules = Object.values(CASE_WORDING).flatMap(({ rule }) => (rule ? `${rule.en}\n` : []))
  return ['', ...tables, rules.join(''), formatTable({ rows: [headings, ...counts], nameColumns: 1 }, 'text')].join(
    '\n',
  )
}
