import type { Language } from '#messages'
import { formatTable, type Table, type TableFormat } from '../table.ts'
import { type AgreementReport, type Figure, type Figures, type LayerAgreement, MEASURES } from './types.ts'
import { agreementWording } from './wording.ts'

/** What each row of a table stands for within its layer. */
export const BREAKDOWNS = ['layers', 'labels', 'pairs', 'periods', 'suggestions'] as const
export type Breakdown = (typeof BREAKDOWNS)[number]

export const decimal = (value: number) => value.toFixed(3).replace(/^-(?=0\.000)/, '')

const minute = (time: number) => new Date(time).toISOString().slice(0, 16).replace('T', ' ')

function rowsOf(layer: LayerAgreement, by: Breakdown, language: Language): { name: string; figures: Figures }[] {
  switch (by) {
    case 'layers':
      return [{ name: '', figures: layer.figures }]
    case 'labels':
      return [...layer.labels]
    case 'pairs':
      return layer.pairs.map(({ annotators, figures }) => ({ name: annotators.join(' / '), figures }))
    case 'periods':
      return layer.periods.map(({ from, to, figures }) => ({ name: `${minute(from)} – ${minute(to)} UTC`, figures }))
    case 'suggestions':
      return (['withoutSuggestions', 'withSuggestions'] as const).flatMap(key => {
        const subset = layer[key]
        return subset ? { name: agreementWording[language][key], figures: subset.figures } : []
      })
  }
}

/** A figure and its interval, such as `0.812 [0.790, 0.833]`. */
export function figureText({ value, interval }: Figure, language: Language): string {
  if (value === null) return agreementWording[language].undefined
  return interval ? `${decimal(value)} [${decimal(interval.low)}, ${decimal(interval.high)}]` : decimal(value)
}

/** Fleiss' kappa is shown only for more than two annotators, and for a pair only Cohen's is. */
export function measuresFor(report: AgreementReport, by: Breakdown) {
  const hidden = by === 'pairs' ? ['fleiss', 'alpha'] : report.annotators.length > 2 ? [] : ['fleiss']
  const hasUnitizing = (by === 'layers' || by === 'labels') && report.layers.some(layer => layer.figures.unitizingAlpha)
  return MEASURES.filter(measure => !hidden.includes(measure) && (measure !== 'unitizingAlpha' || hasUnitizing))
}

function wideTable(report: AgreementReport, by: Breakdown, language: Language): Table {
  const words = agreementWording[language]
  const measures = measuresFor(report, by)
  const names = (layer: string, row: string) => (by === 'layers' ? [layer] : [layer, row])
  const header = names(words.heading.layer, by === 'layers' ? '' : words.heading[by])
  const body = report.layers.flatMap(layer =>
    rowsOf(layer, by, language).map(({ name, figures }) => [
      ...names(words.layer[layer.layer], name),
      ...measures.map(measure => (figures[measure] ? figureText(figures[measure], language) : '')),
      figures.cohen!.items,
      figures.f1!.items,
    ]),
  )
  const columns = [
    ...header,
    ...measures.map(measure => words.measure[measure]),
    words.heading.items,
    words.heading.marks,
  ]
  return { rows: [columns, ...body], nameColumns: header.length }
}

/** One row for each figure, with its numbers in columns of their own, as a spreadsheet or a script wants them. */
function longTable(report: AgreementReport, by: Breakdown, language: Language): Table {
  const words = agreementWording[language]
  const body = report.layers.flatMap(layer =>
    rowsOf(layer, by, language).flatMap(({ name, figures }) =>
      measuresFor(report, by).flatMap(measure => {
        if (!figures[measure]) return []
        const { value, interval, items, unit, misses, reason } = figures[measure]
        const numbers = [value ?? '', interval?.low ?? '', interval?.high ?? '', items]
        const basis = [words.unit[unit], words.misses[misses], reason ? words.reason[reason] : '']
        return [[words.layer[layer.layer], name, words.measure[measure], ...numbers, ...basis]]
      }),
    ),
  )
  const header = ['layer', 'scope', 'measure', 'value', 'low', 'high', 'items', 'unit', 'misses', 'undefined because']
  return { rows: [header, ...body], nameColumns: 3 }
}

export const agreementTable = (
  report: AgreementReport,
  by: Breakdown,
  format: TableFormat,
  language: Language = 'en',
) => formatTable((format === 'csv' ? longTable : wideTable)(report, by, language), format)
