import { seededRandom } from '#core'
import { labelledReports, type Report } from '../support/reports.ts'

/** Several reports as one line of Spanloop JSONL, `gap` apart. */
function joined(id: string, reports: readonly Report[], gap: (end: number, i: number) => string) {
  const line = { id, text: '', entities: [], events: [], relations: [] } as Report
  let offset = 0
  for (const [i, report] of reports.entries()) {
    const own = (mark: string) => `${mark}.${i}`
    const moved = <Span extends { start: number; end: number }>(span: Span) => ({
      ...span,
      start: span.start + offset,
      end: span.end + offset,
    })
    line.entities.push(...report.entities.map(entity => ({ ...moved(entity), id: own(entity.id) })))
    for (const event of report.events) {
      const roles = event.arguments.map(each => ({ ...moved(each), ...('ref' in each && { ref: own(each.ref) }) }))
      line.events.push({ ...event, id: own(event.id), trigger: moved(event.trigger), arguments: roles })
    }
    line.relations.push(
      ...report.relations.map(each => ({ ...each, id: own(each.id), from: own(each.from), to: own(each.to) })),
    )
    const words = report.text + gap(offset + [...report.text].length, i)
    line.text += words
    offset += [...words].length
  }
  return line
}

/** The size of a typical news report: about 280 characters with 18 events, 18 arguments and 9 relations. */
export const bulletin = (seed: number) => joined(`bulletin-${seed}`, labelledReports(9, seed), () => '')

const filler = '有关部门已经赶赴现场，各项工作正在有序开展。'.repeat(4)

/** 100,000 characters with 5,001 entities and triggers, 3,334 arguments and 2,000 relations, some of them far-reaching. */
export function longDocument(seed: number) {
  const count = 1667
  const line = joined(`long-${seed}`, labelledReports(count, seed), (end, i) => {
    const room = Math.round(((i + 1) * 100_000) / count) - end
    return filler.slice(0, room - 1) + (i % 8 === 7 ? '\n' : '。')
  })
  const random = seededRandom(seed)
  for (let i = 0; line.relations.length < 2000; i++) {
    const from = i * 5
    const to = (from + 1 + Math.floor(random() ** 4 * 500)) % count
    line.relations.push({ id: `far${i}`, type: 'Causal', from: `e1.${from}`, to: `e2.${to}` })
  }
  return line
}
