import { z } from 'zod'
import { groupBy, type IndexedText, indexText, type Span } from '#core'
import { fail, type Problem, problem } from '#messages'
import { findTextName } from './columns.ts'
import { type FlatLink, type FlatSpan, flatOfMarks, marksOfFlat, UIE_TRIGGERS } from './flat.ts'
import { isObject, type JsonObject, otherKeys, shaped } from './json.ts'
import { fitMarks } from './losses.ts'
import { unitScale } from './offset-units.ts'
import type { ReadOptions } from './options.ts'
import { defined, type Reader, readObjects } from './reader.ts'
import type { DocumentRecord } from './record.ts'
import { idShape, optional } from './shapes.ts'
import { quotedSpan } from './sheet.ts'
import type { Losses, Writer } from './writer.ts'

const names = optional(z.array(z.string()))
const resultShape = z.object({
  id: optional(idShape),
  type: z.string(),
  from_name: optional(z.string()),
  to_name: optional(z.string()),
  value: optional(
    z.object({
      start: z.unknown().optional(),
      end: z.unknown().optional(),
      text: z.unknown().optional(),
      labels: names,
      choices: names,
    }),
  ),
  from_id: optional(idShape),
  to_id: optional(idShape),
  direction: optional(z.string()),
  labels: names,
})
const setShape = z.object({
  result: optional(z.array(resultShape)),
  completed_by: optional(
    z.union([
      idShape,
      z.object({ id: idShape.optional(), email: z.string().optional() }).transform(user => user.email ?? user.id),
    ]),
  ),
  was_cancelled: optional(z.boolean()),
  ground_truth: optional(z.boolean()),
})
// Some exports list predictions only by their numbers.
const sets = optional(
  z.array(z.union([setShape, z.number()])).transform(all => all.filter(set => typeof set !== 'number')),
)
const taskShape = z.object({
  id: optional(idShape),
  data: z.record(z.string(), z.unknown()),
  annotations: sets,
  completions: sets,
  predictions: sets,
})

type Result = z.output<typeof resultShape>

/** The name for a relation that was drawn without a label. */
const UNLABELLED_RELATION = 'related'

export const isRegionList = (value: unknown) =>
  Array.isArray(value) && isObject(value[0]) && 'start' in value[0] && 'labels' in value[0]

/** Label Studio's short export, JSON_MIN, as the task that it stands for. */
function taskOfShortForm(object: JsonObject): JsonObject {
  const lists = Object.keys(object).filter(key => isRegionList(object[key]))
  const result = lists.flatMap(key => object[key] as unknown[]).map(value => ({ type: 'labels', value }))
  const bookkeeping = ['id', 'annotator', 'annotation_id', 'created_at', 'updated_at', 'lead_time', ...lists]
  const isDone = 'annotation_id' in object || result.length > 0
  return {
    id: object.id,
    data: otherKeys(object, Object.fromEntries(bookkeeping.map(key => [key, true]))),
    annotations: isDone ? [{ result, completed_by: object.annotator }] : [],
  }
}

/** Label Studio counts code points, but once counted UTF-16 units, and may change the white space in a region's text. */
function regionSpan(
  text: IndexedText,
  { start, end, text: quote }: NonNullable<Result['value']>,
  options: ReadOptions,
): Span {
  if (typeof start !== 'number' || typeof end !== 'number') return fail('labelStudio.notPlainText')
  const squeezed = (each: string) => each.replace(/\\n|\s/g, '')
  for (const unit of options.offsets ? [options.offsets] : (['code-points', 'utf-16'] as const)) {
    const { read } = unitScale(text, unit)
    const span = { start: read(start), end: read(end) }
    if (typeof quote !== 'string' || squeezed(text.slice(span)) === squeezed(quote)) return quotedSpan(text, span)
  }
  return quotedSpan(text, { start, end }, String(quote))
}

function marksOfResults(
  text: IndexedText,
  results: readonly Result[],
  options: ReadOptions,
  tell: (found: Problem) => void,
) {
  const isRegion = (result: Result) => result.value?.start !== undefined
  const byType = groupBy(results, result => (result.type === 'choices' && isRegion(result) ? 'attribute' : result.type))
  const attributesOf = groupBy(byType.get('attribute') ?? [], result => result.id)
  const spans = (byType.get('labels') ?? []).flatMap(({ id, value = {} }, i) => {
    const chosen = (attributesOf.get(id) ?? []).map(result => [
      result.from_name ?? 'choice',
      result.value!.choices?.join(', ') || true,
    ])
    const common = {
      span: regionSpan(text, value, options),
      attributes: chosen.length > 0 ? Object.fromEntries(chosen) : undefined,
    }
    const labels = value.labels?.length ? value.labels : fail('schema.emptyName')
    return labels.map((label, n): FlatSpan => ({ id: (id ?? `t${i + 1}`) + '+'.repeat(n), label, ...common }))
  })
  const links = (byType.get('relation') ?? []).flatMap(({ from_id: from = '', to_id: to = '', direction, labels }) =>
    (labels?.length ? labels : [UNLABELLED_RELATION]).flatMap((label): FlatLink[] => [
      ...(direction === 'left' ? [] : [{ label, from, to }]),
      ...(direction === 'left' || direction === 'bi' ? [{ label, from: to, to: from }] : []),
    ]),
  )
  const classes = (byType.get('choices') ?? []).flatMap(result => result.value?.choices ?? [])
  for (const type of byType.keys())
    if (!['labels', 'relation', 'choices', 'attribute'].includes(type))
      tell(problem('labelStudio.otherResult', { type }))
  return marksOfFlat(text, { spans, links, classes }, { ...options, triggers: options.triggers ?? UIE_TRIGGERS }, tell)
}

function recordsOfTask(object: JsonObject, options: ReadOptions, tell: (found: Problem) => void): DocumentRecord[] {
  const task = shaped(taskShape, isObject(object.data) ? object : taskOfShortForm(object))
  const { data, annotations = task.completions ?? [], predictions = [] } = task
  const keys = Object.keys(data).filter(key => typeof data[key] === 'string')
  const target = [...annotations, ...predictions]
    .flatMap(set => set.result ?? [])
    .find(result => result.to_name)?.to_name
  const key =
    findTextName(keys, options.textColumn ?? keys.find(each => each === target)) ??
    (keys.length === 1 && options.textColumn === undefined
      ? keys[0]!
      : fail('text.noColumn', { columns: keys.join(', ') }))
  const text = indexText(data[key] as string)
  const ownId = idShape.safeParse(data.id).data
  const document = defined({
    id: ownId ?? task.id,
    text: text.text,
    meta: otherKeys(data, { [key]: true, ...(ownId !== undefined && { id: true }) }),
  })
  const marksOf = (set: z.output<typeof setShape>) => marksOfResults(text, set.result ?? [], options, tell)
  const records: DocumentRecord[] = [
    ...annotations.map(set => ({
      ...document,
      ...defined({ annotator: set.completed_by, gold: set.ground_truth || undefined }),
      status: set.was_cancelled ? ('skipped' as const) : ('finished' as const),
      marks: marksOf(set),
    })),
    ...predictions.map(set => ({ ...document, status: 'suggested' as const, marks: marksOf(set) })),
  ]
  return records.length > 0 ? records : [{ ...document, status: 'unlabelled', marks: [] }]
}

export const readLabelStudio: Reader = (file, options) =>
  readObjects(file, (object, tell) => recordsOfTask(object, options, tell))

function resultsOf(record: DocumentRecord, losses: Losses) {
  const lacks = ['eventArguments', 'fragments', 'attributes', 'provenance', 'comments'] as const
  const { spans, links, classes } = flatOfMarks(fitMarks(record, lacks, losses), losses)
  const text = indexText(record.text)
  return [
    ...spans.map(({ id, label, span }) => ({
      ...{ id: `t${id}`, from_name: 'label', to_name: 'text', type: 'labels' },
      value: { start: span.start, end: span.end, text: text.slice(span), labels: [label] },
    })),
    // Label Studio keeps one relation for each ordered pair, with any number of labels.
    ...Array.from(groupBy(links, link => `${link.from} ${link.to}`).values(), all => ({
      ...{ type: 'relation', from_id: `t${all[0]!.from}`, to_id: `t${all[0]!.to}`, direction: 'right' },
      labels: all.map(link => link.label),
    })),
    ...(classes.length > 0
      ? [{ from_name: 'class', to_name: 'text', type: 'choices', value: { choices: classes } }]
      : []),
  ]
}

function taskOf(records: readonly DocumentRecord[], losses: Losses) {
  const { id, text, meta } = records[0]!
  losses.add('loss.meta', Number('text' in meta || 'id' in meta))
  // Label Studio refuses an annotation by someone who has no account there, and a prediction is never ground truth.
  const losesOwner = ({ annotator, gold, status }: DocumentRecord) =>
    annotator !== undefined || (gold && status === 'suggested')
  losses.add('loss.annotator', records.filter(losesOwner).length)
  losses.add('loss.status', records.filter(record => record.status === 'open').length)
  const annotations = records
    .filter(({ status }) => status !== 'suggested' && status !== 'unlabelled')
    .map(record => ({
      result: resultsOf(record, losses),
      was_cancelled: record.status === 'skipped',
      ground_truth: record.gold === true,
    }))
  const predictions = records
    .filter(record => record.status === 'suggested')
    .map(record => ({ result: resultsOf(record, losses) }))
  return { data: { ...meta, id, text }, annotations, predictions }
}

/** One JSON array of tasks. Records that follow each other and have one id are one task. */
export const labelStudioWriter: Writer = {
  extension: 'json',
  mediaType: 'application/json',
  async *write(records, { losses }) {
    let task: DocumentRecord[] = []
    yield '[\n'
    for await (const record of records) {
      if (task[0] && (record.id === undefined || record.id !== task[0].id || record.text !== task[0].text)) {
        yield `${JSON.stringify(taskOf(task, losses))},\n`
        task = []
      }
      task.push(record)
    }
    yield `${task[0] ? `${JSON.stringify(taskOf(task, losses))}\n` : ''}]\n`
  },
}
