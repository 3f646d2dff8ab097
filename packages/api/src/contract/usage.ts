import * as z from 'zod'
import { count, id, time } from '../shapes.ts'
import { annotator } from './documents.ts'
import { inProject, route } from './route.ts'

const labelUsage = z.object({
  label: id,
  /** In everyone's work, finished or not, and in the gold. */
  marks: count,
  documents: count,
  /** Relations of this type, or arguments of this event type, that today's schema no longer allows. */
  unfit: count,
})
export type LabelUsage = z.infer<typeof labelUsage>

const personProgress = z.object({
  annotator,
  finished: count,
  open: count,
  skipped: count,
  /** Time between their edits, without breaks. */
  activeMs: count,
  /** Of one finished document. `null` for imported work. */
  medianMs: count.nullable(),
  lastActiveAt: time.nullable(),
})
export type PersonProgress = z.infer<typeof personProgress>

const dashboard = z.object({
  people: z.array(personProgress),
  /** Documents finished in the studio on each of the last days, oldest first. `start` is that day's midnight. */
  days: z.array(z.object({ start: time, finished: count })),
  /** How many more times someone has to finish a document. */
  remaining: count,
  /** At the recent pace. `null` if nothing remains, or if too little was finished lately to tell. */
  forecast: z.object({ perDay: z.number(), finishAt: time, activeMs: count.nullable() }).nullable(),
})
export type Dashboard = z.infer<typeof dashboard>

export const usage = {
  /** Labels without annotations are not listed. */
  labels: route('reviewer', 'GET', '/projects/{projectId}/usage', 'How often each label is used')
    .input(inProject)
    .output(z.array(labelUsage)),

  dashboard: route('reviewer', 'GET', '/projects/{projectId}/dashboard', "Each person's progress, and a forecast")
    .input(inProject.extend({ utcOffsetMinutes: z.int().min(-720).max(840).default(0) }))
    .output(dashboard),
}
