/** From a model's own scores to the chance of being right, and to what is worth an annotator's time. */
import { dependenciesOf, indexMarks, type LabelId, type Mark, type MarkIndex, type Sheet } from '#core'
import type { Thresholds } from './manifest.ts'
import { logit, sigmoid } from './pointer.ts'
import { stageOf } from './thresholds.ts'

/** The weakest score that is calibrated, and so the weakest that an annotator can be shown. */
export const weakestScore = 0.06

export interface Curve {
  /** The log-odds of being right are `slope` times the model's, plus `shift`. */
  readonly slope: number
  readonly shift: number
  /** The chance above which a suggestion saves work. `null` if the label's suggestions cost more than they save. */
  readonly threshold: number | null
}

export interface Calibration {
  /** For the labels that had no suggestions on the held-out documents. */
  readonly stages: Readonly<Record<keyof Thresholds, Curve>>
  readonly labels: Readonly<Record<LabelId, Curve>>
}

/** The chances from which a suggestion usually saves more work than it makes. */
export const breakEven = { span: 0.35, link: 0.28 }

const asScored = (threshold: number): Curve => ({ slope: 1, shift: 0, threshold })

/** For a checkpoint that has none: the model's scores are taken at their word. */
const uncalibrated: Calibration = {
  stages: { span: asScored(breakEven.span), argument: asScored(breakEven.link), relation: asScored(breakEven.link) },
  labels: {},
}

const curveFor = (mark: Mark, { stages, labels }: Calibration) =>
  Object.hasOwn(labels, mark.label) ? labels[mark.label]! : stages[stageOf(mark)]

/** The model's log-odds for a mark, given that what it rests on is right. An annotator settles that first. */
export function ownOdds(mark: Mark, index: MarkIndex): number {
  const ends = mark.kind === 'argument' ? [mark.event] : dependenciesOf(mark)
  const footing = ends.reduce((product, id) => product * (index.get(id)!.score ?? 1), 1)
  return logit(Math.min(0.999, Math.max(0.001, (mark.score ?? 1) / footing)))
}

/** Calibrates the scores, and shifts them so that 0.5 is each label's threshold. A label that is off scores 0. */
export function centredOnWork(sheet: Sheet, calibration = uncalibrated): Sheet {
  const index = indexMarks(sheet)
  return sheet.map(mark => {
    if (mark.score === undefined) return mark
    const { slope, shift, threshold } = curveFor(mark, calibration)
    const score = threshold === null ? 0 : sigmoid(slope * ownOdds(mark, index) + shift - logit(threshold))
    return { ...mark, score: Math.round(1e4 * score) / 1e4 }
  })
}

/** The chance that a suggestion is right, from a score in which 0.5 is its label's threshold. */
export function chanceOf(mark: Mark, calibration = uncalibrated): number {
  const threshold = curveFor(mark, calibration).threshold ?? curveFor(mark, uncalibrated).threshold!
  return sigmoid(logit(mark.score ?? 1) + logit(threshold))
}
