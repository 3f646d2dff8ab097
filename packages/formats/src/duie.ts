import { z } from 'zod'
import {
  countBelow,
  type EntityMark,
  groupBy,
  type IndexedText,
  indexMarks,
  indexText,
  type Label,
  marksOf,
  overlaps,
  type TextRange,
} from '#core'
import { problem } from '#messages'
import { type JsonObject, shaped } from './json.ts'
import { BEYOND_CORPORA, Fitting } from './losses.ts'
import { corpusRecord, note, type Reader, readObjects } from './reader.ts'
import { nameId, nameOf } from './record.ts'
import { idShape, metaShape, optional } from './shapes.ts'
import { SheetBuilder } from './sheet.ts'
import { jsonLinesWriter, metaOf } from './writer.ts'

const MAIN = '@value'
/** An object's further slots become relations from it, named like `饰演/inWork`. */
const SLOT = /^(.+)\/(inWork|inArea|onDate|period)$/

/** DuIE 1.0 has plain strings where 2.0 has slots. */
const slots = z.preprocess(
  value => (typeof value === 'string' ? { [MAIN]: value } : value),
  z.object({ [MAIN]: z.string() }).catchall(z.string()),
)
const typeShape = z.object({ predicate: z.string(), subject_type: z.string(), object_type: slots })
const lineShape = z.object({
  id: optional(idShape),
  text: z.string(),
  meta: metaShape,
  spo_list: optional(z.array(typeShape.extend({ subject: z.string(), object: slots }))),
})

/** Where a string occurs, in order. Letter case is ignored only if it never occurs as it is. */
function occurrences(text: IndexedText, wanted: string): TextRange[] {
  const rangeAt = (at: number) => ({ start: text.fromUtf16(at), end: text.fromUtf16(at + wanted.length) })
  const exact: TextRange[] = []
  for (let at = wanted ? text.text.indexOf(wanted) : -1; at >= 0; at = text.text.indexOf(wanted, at + 1))
    exact.push(rangeAt(at))
  if (exact.length > 0 || !wanted) return exact
  const anyCase = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu')
  return Array.from(text.text.matchAll(anyCase), match => rangeAt(match.index))
}

/** The two occurrences that are nearest to each other without overlapping, or failing that, the first that overlap. */
function nearestPair(firsts: readonly TextRange[], seconds: readonly TextRange[]): [TextRange, TextRange] | undefined {
  const [starts, ends] = [seconds.map(range => range.start), seconds.map(range => range.end)]
  const cost = ([a, b]: [TextRange, TextRange]) =>
    overlaps(a, b) ? Number.MAX_SAFE_INTEGER : Math.max(a.start - b.end, b.start - a.end)
  const pairs = firsts.flatMap(first => {
    const before = countBelow(ends, first.start + 1) - 1
    const near = [seconds[before], seconds[countBelow(starts, first.end)], seconds[before + 1]]
    return near.flatMap((second): [TextRange, TextRange][] => (second ? [[first, second]] : []))
  })
  return pairs.length > 0 ? pairs.reduce((best, pair) => (cost(pair) < cost(best) ? pair : best)) : undefined
}

export const readDuie: Reader = async function* (file) {
  let chosen = 0
  yield* readObjects(file, (object, tell) => {
    const line = shaped(lineShape, object)
    const text = indexText(line.text)
    const sheet = new SheetBuilder(text)
    const ids = new Map<string, string>()
    function entityAt(span: TextRange, type: string): string {
      const key = `${span.start}-${span.end}|${type}`
      if (!ids.has(key)) {
        ids.set(key, `t${ids.size + 1}`)
        sheet.add({ kind: 'entity', label: nameId('entity', type), span }, ids.get(key))
      }
      return ids.get(key)!
    }
    /** Gives the occurrence that it chose for the second string. */
    function link(label: string, from: readonly TextRange[], fromType: string, to: string, toType: string) {
      const targets = occurrences(text, to)
      const pair = nearestPair(from, targets)
      if (!pair) return void tell(problem('duie.notFound', { label }))
      if (from.length > 1 || targets.length > 1) chosen++
      const [head, tail] = [entityAt(pair[0], fromType), entityAt(pair[1], toType)]
      if (head === tail) tell(problem('mark.selfLink', { label }))
      else sheet.add({ kind: 'relation', label: nameId('relation', label), from: head, to: tail })
      return pair[1]
    }
    for (const { predicate, subject, subject_type, object: values, object_type: types } of line.spo_list ?? []) {
      const main = link(predicate, occurrences(text, subject), subject_type, values[MAIN], types[MAIN])
      for (const [slot, value] of Object.entries(values))
        if (main && slot !== MAIN) link(`${predicate}/${slot}`, [main], types[MAIN], value, types[slot] ?? slot)
    }
    return corpusRecord(object, lineShape.shape, { id: line.id, meta: line.meta, annotations: line.spo_list }, sheet)
  })
  if (chosen > 0) yield note(problem('duie.repeatedStrings', { count: chosen }), { file: file.name })
}

/** The schema's entity and relation types. Its limits on their ends are not kept, since the data itself breaks them. */
export function duieLabels(objects: readonly JsonObject[]): Label[] {
  return objects.flatMap(object => {
    const { predicate, subject_type, object_type } = shaped(typeShape, object)
    const relations = Object.keys(object_type).map(slot => (slot === MAIN ? predicate : `${predicate}/${slot}`))
    return [
      ...[subject_type, ...Object.values(object_type)].map(
        (name): Label => ({ kind: 'entity', id: nameId('entity', name), name, since: 0 }),
      ),
      ...relations.map(
        (name): Label => ({ kind: 'relation', id: nameId('relation', name), name, since: 0, joins: 'entity' }),
      ),
    ]
  })
}

export const duieWriter = jsonLinesWriter((record, { losses }) => {
  const fitting = new Fitting(record, ['events', ...BEYOND_CORPORA])
  const { text, marks } = fitting
  const index = indexMarks(marks)
  const stringOf = (id: string) => text.slice((index.get(id) as EntityMark).span)
  const typeOf = (id: string) => nameOf(index.get(id)!.label)
  const links = marksOf(marks, 'relation').map(({ label, from, to }) => {
    const [, owner, slot] = SLOT.exec(nameOf(label)) ?? []
    return { predicate: nameOf(label), from, to, slot, owner: `${from}|${owner}` }
  })
  const objects = new Set(links.map(({ to, predicate }) => `${to}|${predicate}`))
  const slotsOf = groupBy(links, link => (link.slot && objects.has(link.owner) ? link.owner : undefined))
  const triples = (slotsOf.get(undefined) ?? []).flatMap(({ predicate, from, to }) => {
    const bySlot = [...groupBy(slotsOf.get(`${to}|${predicate}`) ?? [], link => link.slot!)]
    // A slot holds one value, so each further value repeats the triple.
    return Array.from({ length: Math.max(1, ...bySlot.map(([, all]) => all.length)) }, (_, n) => {
      const filled = [
        [MAIN, to] as const,
        ...bySlot.flatMap(([slot, all]) => (all[n] ? [[slot, all[n].to] as const] : [])),
      ]
      const each = (value: (id: string) => string) => Object.fromEntries(filled.map(([slot, id]) => [slot, value(id)]))
      return {
        predicate,
        subject: stringOf(from),
        subject_type: typeOf(from),
        object: each(stringOf),
        object_type: each(typeOf),
      }
    })
  })
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]))
  fitting.report(
    losses,
    marks.filter(mark => mark.kind !== 'entity' || linked.has(mark.id)),
  )
  losses.add('loss.offsets', [...linked].filter(id => occurrences(text, stringOf(id)).length > 1).length)
  const line = {
    text: record.text,
    id: record.id,
    spo_list: record.status === 'unlabelled' ? undefined : triples,
    meta: metaOf(record),
  }
  return `${JSON.stringify(line)}\n`
})
