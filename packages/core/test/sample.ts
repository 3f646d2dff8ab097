import type { ArgumentMark, EntityMark, EventMark, Label, RelationMark, Schema, Sheet } from '#core'

const named = (id: string) => ({ id, name: id, since: 1 })

export const schema: Schema = {
  revision: 1,
  labels: [
    { ...named('Place'), kind: 'entity' },
    { ...named('Person'), kind: 'entity' },
    {
      ...named('Quake'),
      kind: 'event',
      roles: [
        { role: 'Where', since: 1, accepts: ['Place'] },
        { role: 'When', since: 1, max: 1 },
      ],
    },
    { ...named('Injury'), kind: 'event', roles: [{ role: 'Where', since: 1 }] },
    { ...named('Where'), kind: 'role' },
    { ...named('When'), kind: 'role' },
    { ...named('Causes'), kind: 'relation', joins: 'event', from: ['Quake'] },
    { ...named('Near'), kind: 'relation', joins: 'either', symmetric: true },
    { ...named('News'), kind: 'class' },
  ],
}

export const context = { schema, textLength: 10 }

/** The next revision, with some labels changed. */
export const revised = (changes: Record<string, Partial<Label>>, from = schema): Schema => ({
  revision: from.revision + 1,
  labels: from.labels.map(label => ({ ...label, ...changes[label.id] }) as Label),
})

export const at = (start: number) => ({ start, end: start + 1 })

export const entity = (id: string, label: string, start: number): EntityMark => ({
  kind: 'entity',
  id,
  label,
  span: at(start),
})

export const event = (id: string, label: string, start: number): EventMark => ({
  kind: 'event',
  id,
  label,
  span: at(start),
})

/** The filler is a mark's id, or where a bare span starts. */
export const argument = (id: string, label: string, owner: string, filler: string | number): ArgumentMark => ({
  kind: 'argument',
  id,
  label,
  event: owner,
  filler: typeof filler === 'string' ? { ref: filler } : { span: at(filler) },
})

export const relation = (id: string, label: string, from: string, to: string): RelationMark => ({
  kind: 'relation',
  id,
  label,
  from,
  to,
})

export const sheet: Sheet = [
  entity('place', 'Place', 0),
  entity('person', 'Person', 1),
  event('quake', 'Quake', 2),
  event('injury', 'Injury', 3),
  argument('where', 'Where', 'quake', 'place'),
  argument('when', 'When', 'quake', 4),
  relation('causes', 'Causes', 'quake', 'injury'),
  relation('near', 'Near', 'person', 'place'),
  { kind: 'class', id: 'news', label: 'News' },
]

export const idsOf = (marks: readonly { id: string }[]) => marks.map(mark => mark.id).sort()
