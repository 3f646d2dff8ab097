import fc from 'fast-check'
import { type Label, type Mark, type Schema, type Sheet, withoutRepeats } from '#core'
import type { AgreementDocument } from '#metrics'

const named = (id: string, since = 0) => ({ id, name: id, since })
const roles = ['Where', 'When'].map(role => ({ role, since: 0 }))

/** `Late` and `LateClass` were added in revision 1. */
export const schema: Schema = {
  revision: 1,
  labels: [
    ...['Place', 'Time'].map((id): Label => ({ kind: 'entity', ...named(id) })),
    { kind: 'entity', ...named('Late', 1) },
    ...['Quake', 'Fire'].map((id): Label => ({ kind: 'event', ...named(id), roles })),
    ...['Where', 'When'].map((id): Label => ({ kind: 'role', ...named(id) })),
    { kind: 'relation', ...named('Causes'), joins: 'either' },
    { kind: 'relation', ...named('With'), joins: 'either', symmetric: true },
    ...['A', 'B', 'C', 'D'].map((id): Label => ({ kind: 'class', ...named(id) })),
  ],
}

export const entity = (id: string, label: string, start: number, end: number): Mark => ({
  kind: 'entity',
  id,
  label,
  span: { start, end },
})
export const event = (id: string, label: string, start: number, end: number): Mark => ({
  kind: 'event',
  id,
  label,
  span: { start, end },
})
export const argument = (of: string, label: string, start: number, end: number): Mark => ({
  kind: 'argument',
  id: `${of}/${label}/${start}-${end}`,
  label,
  event: of,
  filler: { span: { start, end } },
})
export const relation = (label: string, from: string, to: string): Mark => ({
  kind: 'relation',
  id: `${from}/${label}/${to}`,
  label,
  from,
  to,
})
export const classOf = (label: string): Mark => ({ kind: 'class', id: label, label })

/** A document that `ann0`, `ann1` and so on have finished. Null stands for someone who has not. */
export const documentOf = (sheets: readonly (Sheet | null)[], length = 20, id = 'd'): AgreementDocument => ({
  id,
  text: '震'.repeat(length),
  versions: sheets.flatMap((marks, i) => (marks ? { annotator: `ann${i}`, marks } : [])),
})

/** Spans come from a small set, so that annotators often coincide and events often share a trigger. */
export const anySheet: fc.Arbitrary<Sheet> = fc
  .record({
    nodes: fc.array(
      fc.tuple(fc.constantFrom('Place', 'Time', 'Quake', 'Fire'), fc.nat(3), fc.integer({ min: 1, max: 2 })),
      { maxLength: 6 },
    ),
    links: fc.array(fc.tuple(fc.constantFrom('Where', 'When', 'Causes', 'With'), fc.nat(), fc.nat(), fc.boolean()), {
      maxLength: 8,
    }),
    classes: fc.subarray(['A', 'B']),
  })
  .map(({ nodes, links, classes }) => {
    const made = nodes.map(([label, start, length], i) =>
      (label === 'Place' || label === 'Time' ? entity : event)(`n${i}`, label, start, start + length),
    )
    const linked = links.flatMap(([label, a, b, byRef], i): Mark | [] => {
      const [from, to] = [made[a % made.length], made[b % made.length]]
      if (!from || !to || from === to) return []
      if (label === 'Causes' || label === 'With')
        return from.kind === to.kind ? { ...relation(label, from.id, to.id), id: `l${i}` } : []
      const filler = byRef ? { ref: to.id } : { span: { start: b % 4, end: (b % 4) + 1 } }
      return from.kind === 'event' ? { kind: 'argument', id: `l${i}`, label, event: from.id, filler } : []
    })
    return withoutRepeats(schema, [...made, ...linked, ...classes.map(classOf)])
  })
