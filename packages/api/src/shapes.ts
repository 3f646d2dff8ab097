import * as z from 'zod'
import {
  type AnnotationSet,
  type ChainRule,
  type Change,
  type Edit,
  type Label,
  type LabelOf,
  type Mark,
  mostRules,
  type Origin,
  originKinds,
  type PairRule,
  type RoleSlot,
  type Rule,
  ruleLimits,
  type Schema,
  type Span,
  type Tie,
} from '#core'
import type { Problem, ProblemCode } from '#messages'
import { limits } from './limits.ts'

/** Makes the compiler insist on a shape for every field of a type from another package, optional ones included. */
type Fields<Type> = Record<keyof Type, z.ZodType>
type Shape<Type> = z.ZodType<Type, Type>
type MarkFields<Kind extends Mark['kind']> = Fields<Extract<Mark, { kind: Kind }>>

export const id = z.string().min(1).max(limits.nameLength)
export const name = z.string().trim().min(1).max(limits.nameLength)
export const note = z.string().max(limits.noteLength)
export const count = z.int().nonnegative()
export const share = z.number().min(0).max(1)
export const time = z.int().describe('Milliseconds since 1970, UTC')

const short = z.string().max(limits.nameLength)
const range = { start: z.int(), end: z.int() }

export const spanShape: Shape<Span> = z
  .object({ ...range, fragments: z.array(z.object(range)).max(100).optional() } satisfies Fields<Span>)
  .describe('Offsets count Unicode code points; the end is exclusive')

const origin = z.object({
  kind: z.enum(originKinds),
  source: short.optional(),
  edited: z.boolean().optional(),
} satisfies Fields<Origin>)

const markBase = { id, label: id, origin: origin.optional(), score: share.optional() }
const node = { ...markBase, span: spanShape, attributes: z.record(short, z.union([note, z.literal(true)])).optional() }
const filler = z.union([z.object({ span: spanShape }), z.object({ ref: id })])

export const markShape: Shape<Mark> = z.discriminatedUnion('kind', [
  z.object({ ...node, kind: z.literal('entity') } satisfies MarkFields<'entity'>),
  z.object({ ...node, kind: z.literal('event') } satisfies MarkFields<'event'>),
  z.object({ ...markBase, kind: z.literal('argument'), event: id, filler } satisfies MarkFields<'argument'>),
  z.object({ ...markBase, kind: z.literal('relation'), from: id, to: id } satisfies MarkFields<'relation'>),
  z.object({ ...markBase, kind: z.literal('class') } satisfies MarkFields<'class'>),
])

export const sheetShape: Shape<readonly Mark[]> = z.array(markShape)

export const setStatus = z.enum(['open', 'finished', 'skipped'])
const verdict = z.enum(['accepted', 'corrected', 'rejected'])
const verdictKey = z.string().max(4000)

export const setShape: Shape<AnnotationSet> = z.object({
  revision: count,
  status: setStatus,
  marks: sheetShape,
  verdicts: z.record(verdictKey, verdict),
  schemaRevision: count.nullable(),
} satisfies Fields<AnnotationSet>)

export const editShape: Shape<Edit> = z.object({
  id,
  before: markShape.nullable(),
  after: markShape.nullable(),
} satisfies Fields<Edit>)

export const changeShape: Shape<Change> = z.object({
  id,
  baseRevision: count,
  schemaRevision: count,
  edits: z.array(editShape).max(limits.marksPerDocument).optional(),
  verdicts: z.record(verdictKey, verdict.nullable()).optional(),
  status: setStatus.optional(),
} satisfies Fields<Change>)

const labelIds = z.array(id).max(limits.labels).optional()
const attributeTypes = z
  .array(z.object({ name: short, values: z.array(note).max(limits.labels).optional() }))
  .max(limits.labels)
  .optional()

const labelBase = {
  id,
  name: short,
  since: count,
  color: z
    .string()
    .regex(/^#?[a-zA-Z0-9]{1,30}$/)
    .optional(),
  key: short.optional(),
  group: short.optional(),
  description: note.optional(),
  examples: z.array(note).max(100).optional(),
  removed: z.boolean().optional(),
  mergedInto: id.optional(),
}

const slot = z.object({
  role: id,
  since: count,
  required: z.boolean().optional(),
  max: z.int().positive().optional(),
  accepts: labelIds,
} satisfies Fields<RoleSlot>)

const labelShape: Shape<Label> = z.discriminatedUnion('kind', [
  z.object({ ...labelBase, kind: z.literal('entity'), attributes: attributeTypes } satisfies Fields<LabelOf<'entity'>>),
  z.object({
    ...labelBase,
    kind: z.literal('event'),
    roles: z.array(slot).max(limits.labels),
    attributes: attributeTypes,
  } satisfies Fields<LabelOf<'event'>>),
  z.object({ ...labelBase, kind: z.literal('role') } satisfies Fields<LabelOf<'role'>>),
  z.object({
    ...labelBase,
    kind: z.literal('relation'),
    joins: z.enum(['entity', 'event', 'either']),
    inverse: short.optional(),
    symmetric: z.boolean().optional(),
    from: labelIds,
    to: labelIds,
  } satisfies Fields<LabelOf<'relation'>>),
  z.object({ ...labelBase, kind: z.literal('class') } satisfies Fields<LabelOf<'class'>>),
])

export const labelsShape: Shape<readonly Label[]> = z.array(labelShape).max(limits.labels)

const tie = z
  .string()
  .max(limits.nameLength + 1)
  .regex(/^(?:none$|[<>])/)
  .describe(
    '">id" for a relation from the first to the second, "<id" for the other way round, or "none"',
  ) as z.ZodType as Shape<Tie>
const ties = z.array(tie).max(limits.labels).optional()
const outcome = { oneOf: ties, never: ties }

export const ruleShape: Shape<Rule> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('pair'),
    from: id,
    to: id,
    reach: count.max(ruleLimits.reach).optional(),
    ...outcome,
  } satisfies Fields<PairRule>),
  z.object({ kind: z.literal('chain'), first: tie, second: tie, ...outcome } satisfies Fields<ChainRule>),
])

export const rulesShape: Shape<readonly Rule[]> = z.array(ruleShape).max(mostRules)

export const schemaShape: Shape<Schema> = z.object({
  revision: count,
  labels: labelsShape,
  rules: rulesShape.optional(),
} satisfies Fields<Schema>)

export const problemShape: Shape<Problem> = z.object({
  // A worker or a stored row may carry a code that this release does not have; `describe` copes with that.
  code: short as z.ZodType as Shape<ProblemCode>,
  values: z.record(short, z.union([z.string(), z.number()])),
  file: z.string().optional(),
  line: z.int().optional(),
} satisfies Fields<Problem>)

/** A value whose type belongs to another package and which the server itself produces or checks. */
export const described = <Type>(description: string) =>
  z.record(z.string(), z.unknown()).describe(description) as z.ZodType as Shape<Type>
