/** Documents grouped by a field of their metadata, and by their dates. */
import { sql } from 'kysely'
import type { Breakdown } from '#api'
import { groupBy, hashText } from '#core'
import { fromJson, type Json } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { isSetAside } from '../documents/conditions.ts'
import { pagesOf } from '../documents/scan.ts'
import { loadProject } from '../projects/store.ts'
import { dateOf, periodsOf } from './dates.ts'

const shownValues = 30
/** A field with more values than this is an id or a title. Further ones are not told apart. */
const mostValues = 10_000
const mostFields = 100

function textOf(value: unknown): string {
  if (value === undefined || value === null) return ''
  if (Array.isArray(value)) return value.map(textOf).join(', ')
  return (typeof value === 'object' ? JSON.stringify(value) : String(value)).trim()
}

const valueAt = (meta: Record<string, unknown>, key: string | undefined) =>
  key !== undefined && Object.hasOwn(meta, key) ? meta[key] : undefined

/** Keys of the metadata. */
export interface Axes {
  readonly field?: string
  readonly dateField?: string
}

/** How documents are summed up. A `Sum` is changed in place. */
export interface Summing<Sum extends { documents: number }, Figures> {
  empty(): Sum
  add(into: Sum, more: Sum): void
  figures(sum: Sum): Figures
}

export class BreakdownCounter<Sum extends { documents: number }, Figures> {
  /** `null` gathers the values that came too late to have a place, and `''` the documents without one. */
  private readonly byValue = new Map<string | null, Sum>()
  private readonly byDate = new Map<string, Sum>()

  constructor(
    private readonly axes: Axes,
    private readonly summing: Summing<Sum, Figures>,
  ) {}

  add(stored: Json<Record<string, unknown>>, document: Sum) {
    const meta = fromJson(stored)
    const value = textOf(valueAt(meta, this.axes.field))
    const hasPlace = value === '' || this.byValue.size < mostValues || this.byValue.has(value)
    this.addTo(this.byValue, hasPlace ? value : null, document)
    const date = dateOf(valueAt(meta, this.axes.dateField))
    if (date) this.addTo(this.byDate, date, document)
  }

  result(): Breakdown<Figures> {
    const named = [...this.byValue].filter(([value]) => value).sort(([, a], [, b]) => b.documents - a.documents)
    const other = [...named.slice(shownValues).map(([, sum]) => sum), this.byValue.get(null)]
    const groups = [
      ...named.slice(0, shownValues).map(([value, sum]) => ({ kind: 'value' as const, value: value!, sum })),
      { kind: 'other' as const, value: '', sum: this.total(other) },
      { kind: 'none' as const, value: '', sum: this.total([this.byValue.get('')]) },
    ].filter(({ sum }) => sum.documents > 0 && this.axes.field !== undefined)
    const periods = periodsOf([...this.byDate.keys()])
    const dated = groupBy(this.byDate, ([date]) => date.slice(0, periods[0]!.length))
    const all = this.total(this.byValue.values())
    const { figures } = this.summing
    return {
      all: figures(all),
      groups: groups.map(({ sum, ...group }) => ({ ...group, figures: figures(sum) })),
      periods: periods.map(period => ({
        period,
        figures: figures(this.total(dated.get(period)?.map(([, sum]) => sum) ?? [])),
      })),
      undated: [...this.byDate.values()].reduce((left, sum) => left - sum.documents, all.documents),
    }
  }

  private addTo<Key>(sums: Map<Key, Sum>, key: Key, document: Sum) {
    if (!sums.has(key)) sums.set(key, this.summing.empty())
    this.summing.add(sums.get(key)!, document)
  }

  private total(sums: Iterable<Sum | undefined>): Sum {
    const total = this.summing.empty()
    for (const sum of sums) if (sum) this.summing.add(total, sum)
    return total
  }
}

/** The keys of the metadata, the commonest first, each with how many different values and how many dates it holds. */
export async function listFields(db: Database, { projectId }: { projectId: string }) {
  const fields = new Map<string, { documents: number; values: Set<number>; dates: number }>()
  for await (const { page } of pagesOf(db, await loadProject(db, projectId), sql`not ${isSetAside}`))
    for (const { meta } of await page.innerJoin('texts', 'texts.documentId', 'documents.id').select('meta').execute())
      for (const [key, value] of Object.entries(fromJson(meta))) {
        if (!fields.has(key) && fields.size < mostFields) fields.set(key, { documents: 0, values: new Set(), dates: 0 })
        const [field, text] = [fields.get(key), textOf(value)]
        if (!field || text === '') continue
        field.documents++
        if (field.values.size < mostValues) field.values.add(hashText(text))
        if (dateOf(value)) field.dates++
      }
  return Array.from(fields, ([key, field]) => ({ ...field, key, values: field.values.size }))
    .filter(field => field.documents > 0)
    .sort((a, b) => b.documents - a.documents)
}
