/** What the pointers of a paper's model should find, in the order of the rows that `linkFeeds` makes. */
import { findLabel } from '#core'
import type { PaperSetup } from '#suggest'
import type { LessonNode } from '../lesson.ts'
import type { LessonPassage, PointerGroup } from '../targets.ts'

/** One group for each window, with its triggers. */
export const triggerGroups = ({ schema, outputs }: PaperSetup, passages: readonly LessonPassage[]) =>
  passages.flatMap(({ lesson, from, windows }) => {
    const known = outputs.spans.map(label => findLabel(schema, label)?.kind === 'event' && lesson.knows(label))
    const cellsOf = (window: number) => lesson.nodes.get(window)?.filter(node => node.kind === 'event') ?? []
    return windows.map((window, i): PointerGroup => ({ window, cells: cellsOf(from + i), known }))
  })

/** One group for each event, with its arguments. */
export const roleGroups = ({ outputs }: PaperSetup, passages: readonly LessonPassage[]) =>
  passages.flatMap(({ lesson, nodes }) =>
    nodes
      .filter(node => node.kind === 'event')
      .map((event): PointerGroup & { event: LessonNode } => ({
        event,
        window: lesson.layout.windows[event.window]!,
        cells: event.arguments,
        known: outputs.roles.map(role => event.firm && lesson.knows(role, event.label)),
      })),
  )
