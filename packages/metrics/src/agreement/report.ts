import { groupBy, indexText, isKnownAt, isLive, type Label, type LabelId, labelName, type Schema } from '#core'
import { BOOTSTRAP_DEFAULTS, type BootstrapOptions } from '../bootstrap.ts'
import { commonRevision, documentClaims } from './claims.ts'
import { chanceCorrected, type MatchTerm, pairwiseF1, type RatingTerm } from './coefficients.ts'
import { batchesOf, type Estimate, estimate, MAX_BATCHES } from './estimate.ts'
import { RATINGS } from './items.ts'
import { type Entry, Ledger } from './ledger.ts'
import {
  AGREEMENT_LAYERS,
  type AgreementDocument,
  type AgreementLayer,
  type AgreementReport,
  type Figure,
  type Figures,
  type LayerAgreement,
  type Subset,
} from './types.ts'

const MAX_PERIODS = 6
const MIN_PERIOD_DOCUMENTS = 10
/** Periods show a trend and are not quoted, so their intervals need less precision. */
const MAX_PERIOD_ROUNDS = 200

type Options = Required<BootstrapOptions>

/** A document's counts in one layer, with what subsets are chosen by. */
interface Counted extends Entry, Pick<AgreementDocument, 'finishedAt' | 'assisted'> {
  readonly pairs: readonly number[]
}

interface Scope {
  readonly ratings: readonly RatingTerm[]
  readonly matches: readonly MatchTerm[]
}

const LAYER_HOLDS: Record<AgreementLayer, (label: Label) => boolean> = {
  entity: label => label.kind === 'entity',
  triggerDetection: label => label.kind === 'event',
  eventType: label => label.kind === 'event',
  argument: label => label.kind === 'role',
  relation: label => label.kind === 'relation' && label.joins !== 'event',
  eventRelation: label => label.kind === 'relation' && label.joins !== 'entity',
  class: label => label.kind === 'class',
}

/** The first schema revision at which something could be marked in a layer; infinite if there is none. */
function layerSince(schema: Schema, layer: AgreementLayer): number {
  const own = schema.labels.filter(label => isLive(label) && LAYER_HOLDS[layer](label))
  const first = own.reduce((least, label) => Math.min(least, label.since), Number.POSITIVE_INFINITY)
  if (layer === 'relation') return Math.max(first, layerSince(schema, 'entity'))
  return layer === 'argument' || layer === 'eventRelation' ? Math.max(first, layerSince(schema, 'eventType')) : first
}

export const byAnnotator = ({ versions }: AgreementDocument) =>
  versions.toSorted((a, b) => (a.annotator < b.annotator ? -1 : 1))

function figure({ value, interval, items }: Estimate, { unit, misses }: Pick<Figure, 'unit' | 'misses'>): Figure {
  const reason = items === 0 ? 'noItems' : 'oneCategory'
  return { value, ...(value === null && { reason }), interval, items, unit, misses }
}

function figuresOf(
  ledger: Ledger,
  batches: readonly Counted[][],
  scopes: readonly Scope[],
  options: Options,
): Figures[] {
  const statistics = scopes.flatMap(scope => [chanceCorrected(scope.ratings), pairwiseF1(scope.matches)])
  const pooled = batches.map(batch => ledger.pool(batch))
  const estimates = estimate(ledger.pool([]).length, pooled, statistics, options)
  return scopes.map((_, i) => {
    const [cohen, fleiss, alpha] = estimates[2 * i]!.map(each => figure(each, RATINGS[ledger.layer]))
    const [f1, overlapF1] = estimates[2 * i + 1]!.map(each =>
      figure(each, { unit: 'annotation', misses: 'disagreement' }),
    )
    return { cohen, fleiss, alpha, f1, ...(ledger.layer !== 'class' && { overlapF1 }) }
  })
}

function periodsOf(documents: readonly Counted[]): Counted[][] {
  const dated = documents.filter(each => each.finishedAt !== undefined).sort((a, b) => a.finishedAt! - b.finishedAt!)
  const count = Math.min(MAX_PERIODS, Math.floor(dated.length / MIN_PERIOD_DOCUMENTS))
  const edge = (i: number) => Math.round((i * dated.length) / count)
  return count < 2 ? [] : Array.from({ length: count }, (_, i) => dated.slice(edge(i), edge(i + 1)))
}

function layerAgreement(
  schema: Schema,
  ledger: Ledger,
  documents: readonly Counted[],
  pairNames: readonly (readonly [string, string])[],
  options: Options,
): LayerAgreement {
  const { layer } = ledger
  const all = { ratings: ledger.ratingTerms(), matches: ledger.matchTerms() }
  const isKnown = (label: LabelId, revision?: number) =>
    revision === undefined || !label || isKnownAt(schema, revision, label)
  const matchesByLabel = groupBy(all.matches, term => term.label)
  const labels = schema.labels.map(label => label.id).filter(label => matchesByLabel.has(label))
  const labelScopes = labels.map(label => ({
    ratings: ledger.labelTerms(label, revision => isKnown(label, revision)),
    matches: matchesByLabel.get(label)!,
  }))
  const shared = new Map<number, number>()
  for (const { pairs } of documents) for (const pair of pairs) shared.set(pair, (shared.get(pair) ?? 0) + 1)
  const asPair = <Term extends RatingTerm | MatchTerm>(terms: readonly Term[]) =>
    groupBy(
      terms.map(term => ({ ...term, raters: 2 })),
      term => term.pair,
    )
  const [pairRatings, pairMatches] = [asPair(all.ratings), asPair(all.matches)]
  const pairScopes = [...shared.keys()].map(pair => ({
    ratings: pairRatings.get(pair) ?? [],
    matches: pairMatches.get(pair) ?? [],
  }))

  const batches = batchesOf(documents, options.seed)
  const [overall, ...rest] = figuresOf(ledger, batches, [all, ...labelScopes, ...pairScopes], options)
  const unitized =
    documents.length > 0
      ? ledger.unitizer?.alphas(
          batches.map(batch => batch.map(each => each.units!)),
          isKnown,
          options,
        )
      : undefined
  const withUnitizing = (figures: Figures, found: Estimate | undefined): Figures =>
    found ? { ...figures, unitizingAlpha: figure(found, { unit: 'span', misses: 'disagreement' }) } : figures
  const subset = (chosen: readonly Counted[], rounds = options.rounds): Subset => ({
    documents: chosen.length,
    figures: figuresOf(ledger, batchesOf(chosen, options.seed), [all], { ...options, rounds })[0]!,
  })
  const assisted = groupBy(documents, each => each.assisted)
  return {
    layer,
    documents: documents.length,
    figures: withUnitizing(overall!, unitized?.joint),
    labels: labels.map((label, i) => ({
      label,
      name: labelName(schema, label),
      figures: withUnitizing(rest[i]!, unitized?.byLabel.get(label)),
    })),
    pairs: [...shared]
      .map(([pair, uses], i) => ({
        annotators: pairNames[pair]!,
        documents: uses,
        figures: rest[labels.length + i]!,
      }))
      .sort((a, b) => (a.annotators.join('\0') < b.annotators.join('\0') ? -1 : 1)),
    periods: periodsOf(documents).map(run => ({
      from: run[0]!.finishedAt!,
      to: run.at(-1)!.finishedAt!,
      ...subset(run, Math.min(options.rounds, MAX_PERIOD_ROUNDS)),
    })),
    ...(assisted.has(true) && { withSuggestions: subset(assisted.get(true)!) }),
    ...(assisted.has(false) && { withoutSuggestions: subset(assisted.get(false)!) }),
    confusion: layer === 'triggerDetection' ? [] : ledger.confusion.cells(),
  }
}

/** Counts agreement one document at a time. Documents are not kept, so they can come from a stream. */
export class AgreementCounter {
  private readonly layers: { since: number; ledger: Ledger; counted: Counted[] }[]
  private readonly finished = new Map<string, number>()
  private readonly pairNumbers = new Map<string, number>()
  private readonly pairNames: [string, string][] = []
  private documents = 0

  constructor(private readonly schema: Schema) {
    const all = AGREEMENT_LAYERS.map(layer => ({
      since: layerSince(schema, layer),
      ledger: new Ledger(layer),
      counted: [],
    }))
    this.layers = all.filter(({ since }) => Number.isFinite(since))
  }

  private numberOf(first: string, second: string): number {
    const key = `${first}\0${second}`
    if (!this.pairNumbers.has(key)) this.pairNumbers.set(key, this.pairNames.push([first, second]) - 1)
    return this.pairNumbers.get(key)!
  }

  add(document: AgreementDocument): void {
    if (document.versions.length < 2) return
    this.documents++
    const versions = byAnnotator(document)
    const pairs: number[] = []
    versions.forEach(({ annotator }, j) => {
      this.finished.set(annotator, (this.finished.get(annotator) ?? 0) + 1)
      for (let i = 0; i < j; i++) pairs.push(this.numberOf(versions[i]!.annotator, annotator))
    })
    const comparison = {
      claims: documentClaims(this.schema, versions),
      textLength: indexText(document.text).length,
      revision: commonRevision(this.schema, versions),
      pairOf: (i: number, j: number) => pairs[(j * (j - 1)) / 2 + i]!,
    }
    const { finishedAt, assisted } = document
    for (const { since, ledger, counted } of this.layers) {
      if (since > (comparison.revision ?? since)) continue
      const { from, to, units } = ledger.enter(comparison)
      counted.push({ from, to, units, pairs, finishedAt, assisted })
    }
  }

  report(bootstrap: BootstrapOptions = {}): AgreementReport {
    const options = { ...BOOTSTRAP_DEFAULTS, ...bootstrap }
    return {
      version: 1,
      documents: this.documents,
      annotators: [...this.finished.keys()].sort().map(name => ({ name, documents: this.finished.get(name)! })),
      bootstrap: { ...options, batches: MAX_BATCHES },
      layers: this.layers.map(({ ledger, counted }) =>
        layerAgreement(this.schema, ledger, counted, this.pairNames, options),
      ),
    }
  }
}

/** How far annotators agree, in every layer of the schema. */
export function agreementReport(schema: Schema, documents: Iterable<AgreementDocument>, bootstrap?: BootstrapOptions) {
  const counter = new AgreementCounter(schema)
  for (const document of documents) counter.add(document)
  return counter.report(bootstrap)
}
