/** What the losses compare the heads with: the graph's inputs, and their values for a batch. */
import { findLabel, groupBy, type RelationType, relationAllows, type Schema } from '#core'
import {
  allocate,
  type Feeds,
  linkFeeds,
  type Manifest,
  type Passage,
  relatedKinds,
  traitFeeds,
  type Window,
} from '#suggest'
import { inputsOf } from './inputs.ts'
import type { Cell, Lesson, LessonNode } from './lesson.ts'

/** A pointer has one group of spans for each window, event or the like. `groups` and `length` name its dimensions. */
export const pointerTargets = (groups: string, outputs: number, length = 'length') =>
  ({
    /** 1 for the spans that bear no label at all. */
    open: ['float32', groups, length, length],
    /** The slots at the edges of the spans that bear one. */
    first: ['int32', groups, `${groups}Cells`],
    last: ['int32', groups, `${groups}Cells`],
    right: ['float32', groups, `${groups}Cells`, outputs],
    wrong: ['float32', groups, `${groups}Cells`, outputs],
    /** 0 for the outputs about which a group says nothing. */
    known: ['float32', groups, 1, outputs],
  }) as const

export const pointerTargetInputs = (groups: string, outputs: number, length?: string) =>
  inputsOf(pointerTargets(groups, outputs, length), `${groups}.`)

export const relationTargets = (outputs: number) =>
  ({ related: ['float32', 'pairs', outputs], judged: ['float32', 'pairs', outputs] }) as const

export interface PointerGroup {
  readonly window: Window
  readonly cells: readonly Cell[]
  /** For each output. */
  readonly known: readonly boolean[]
}

export function pointerFeeds(name: string, groups: readonly PointerGroup[], length: number, outputs: number): Feeds {
  const spans = groups.map(({ cells }) => [...groupBy(cells, ({ first, last }) => `${first}:${last}`).values()])
  const most = Math.max(1, ...spans.map(each => each.length))
  const sizes = { [name]: groups.length, [`${name}Cells`]: most, length }
  const feeds = allocate(pointerTargets(name, outputs), sizes)
  for (const [group, { window, known }] of groups.entries()) {
    const slotOf = (token: number) => group * length + token - window.from
    for (let first = 0; first < window.ids.length; first++) {
      const row = (group * length + first) * length
      feeds.open.data.fill(1, row + first, row + window.ids.length)
    }
    feeds.known.data.set(known.map(Number), group * outputs)
    for (const [i, cells] of spans[group]!.entries()) {
      const { first, last } = cells[0]!
      const cell = group * most + i
      feeds.open.data[slotOf(first) * length + last - window.from] = 0
      feeds.first.data[cell] = slotOf(first)
      feeds.last.data[cell] = slotOf(last)
      feeds.wrong.data.fill(1, cell * outputs, (cell + 1) * outputs)
      for (const { output, sure } of cells) {
        feeds.wrong.data[cell * outputs + output] = 0
        if (sure) feeds.right.data[cell * outputs + output] = 1
      }
    }
  }
  return Object.fromEntries(Object.entries(feeds).map(([input, feed]) => [`${name}.${input}`, feed]))
}

export interface LessonPassage extends Passage<LessonNode> {
  readonly lesson: Lesson
}

export function passageOf(lesson: Lesson, from: number, to: number): LessonPassage {
  const windows = lesson.layout.windows.slice(from, to)
  const nodes = windows.flatMap((_, i) => lesson.nodes.get(from + i) ?? [])
  return { lesson, layout: lesson.layout, from, windows, own: windows.length, nodes }
}

/** All that `jointLoss` takes, apart from the features and their arrangement in windows. */
export function lessonFeeds(schema: Schema, outputs: Manifest['outputs'], passages: readonly LessonPassage[]): Feeds {
  const { feeds, windows, events, pairs } = linkFeeds(passages, relatedKinds(schema))
  const length = feeds.cover.dims[1]!
  const lessonAt = (passage: Passage) => (passage as LessonPassage).lesson

  const spanGroups = passages.flatMap(({ lesson, from, windows }) => {
    const known = outputs.spans.map(label => lesson.knows(label))
    return windows.map((window, i) => ({ window, cells: lesson.nodes.get(from + i) ?? [], known }))
  })
  const roleGroups = events.map(({ node, passage, row }) => ({
    window: windows[row]!,
    cells: node.arguments,
    known: outputs.roles.map(role => node.firm && lessonAt(passage).knows(role, node.label)),
  }))

  const types = outputs.relations.map(id => findLabel(schema, id) as RelationType)
  const { related, judged } = allocate(relationTargets(types.length || 1), { pairs: pairs.length })
  for (const [pair, [{ node: from, passage }, { node: to }]] of pairs.entries()) {
    if (!from.firm || !to.firm) continue
    for (const [output, type] of types.entries()) {
      const possible = lessonAt(passage).knows(type.id) && relationAllows(schema, type, from.label, to.label)
      judged.data[pair * types.length + output] = Number(possible)
    }
    for (const { output, sure } of from.relations.get(to) ?? []) {
      related.data[pair * types.length + output] = 1
      if (!sure) judged.data[pair * types.length + output] = 0
    }
  }

  return {
    ...feeds,
    ...traitFeeds(passages.flatMap(({ layout, windows }) => windows.map(window => ({ layout, window })))),
    ...pointerFeeds('windows', spanGroups, length, outputs.spans.length || 1),
    ...pointerFeeds('events', roleGroups, length, outputs.roles.length || 1),
    related,
    judged,
  }
}
