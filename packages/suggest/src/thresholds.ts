import { dependenciesOf, isNode, type Mark, type Sheet } from '#core'
import type { Thresholds } from './manifest.ts'
import { logit, sigmoid } from './pointer.ts'

/** The threshold that applies to a mark. */
export const stageOf = (mark: Mark): keyof Thresholds =>
  mark.kind === 'argument' || mark.kind === 'relation' ? mark.kind : 'span'

export const mapThresholds = (thresholds: Thresholds, map: (threshold: number) => number): Thresholds => ({
  span: map(thresholds.span),
  argument: map(thresholds.argument),
  relation: map(thresholds.relation),
})

/** Drops the marks that are not above their threshold, with what rests on them. Marks without a score stay. */
export function keepAbove(sheet: Sheet, thresholds: Thresholds): Sheet {
  const passed = sheet.filter(mark => (mark.score ?? 1) > thresholds[stageOf(mark)])
  const nodes = new Set(passed.filter(isNode).map(mark => mark.id))
  return passed.filter(mark => dependenciesOf(mark).every(id => nodes.has(id)))
}

/** Shifts the odds so that 0.5 is the threshold for every kind of mark, and one slider can serve them all. */
export const centred = (sheet: Sheet, thresholds: Thresholds): Sheet =>
  sheet.map(mark => {
    if (mark.score === undefined) return mark
    return { ...mark, score: Math.round(1e4 * sigmoid(logit(mark.score) - logit(thresholds[stageOf(mark)]))) / 1e4 }
  })
