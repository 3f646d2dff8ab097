/** Dates in metadata, as `2021`, `2021-07` or `2021-07-20`, which sort as text. */

const yearFirst = /^(\d{4})(?:\s*[-/.年]\s*(?:(\d{1,2})(?:\s*[-/.月]\s*(?:(\d{1,2})(?!\d).*)?)?)?)?$/s
const compact = /^(\d{4})(\d\d)(\d\d)(?:T.*|\d{6})?$/s
const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
/** "20 July 2021", "July 20, 2021", "20-JUL-2021" and "July 2021". */
const inWords = new RegExp(
  `^(?:[a-z]{3,9}, )?(?:(\\d{1,2})[ -])?(${months.join('|')})[a-z]*\\.?[ -](?:(\\d{1,2}),? )?(\\d{4})(?!\\d)`,
  'i',
)
const years = { first: 1500, last: 2200 }

function partsOf(text: string): (string | number | undefined)[] {
  const worded = inWords.exec(text)
  if (worded) return [worded[4], months.indexOf(worded[2]!.toLowerCase()) + 1, worded[1] ?? worded[3]]
  return (yearFirst.exec(text) ?? compact.exec(text))?.slice(1) ?? []
}

/** As written, in whatever time zone. `3/4/2021` is not read, since it could be either of two days. */
export function dateOf(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined
  const parts = partsOf(String(value).slice(0, 60).normalize('NFKC').trim()).flatMap(part =>
    part === undefined ? [] : Number(part),
  )
  const [year = 0, month = 1, day = 1] = parts
  if (year < years.first || year > years.last) return undefined
  const date = new Date(Date.UTC(year, month - 1, day))
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day
  return exists ? date.toISOString().slice(0, 1 + 3 * parts.length) : undefined
}

/** Each with the length of its periods' names, and how many of them a chart can show. */
const units = [
  { length: 10, most: 92, advance: (date: Date) => date.setUTCDate(date.getUTCDate() + 1) },
  { length: 7, most: 96, advance: (date: Date) => date.setUTCMonth(date.getUTCMonth() + 1) },
  { length: 4, most: years.last, advance: (date: Date) => date.setUTCFullYear(date.getUTCFullYear() + 1) },
]

/** Every day, month or year from the first date to the last: the finest that all dates give and a chart can show. */
export function periodsOf(dates: readonly string[]): string[] {
  const sorted = dates.toSorted()
  for (const { length, most, advance } of units) {
    if (sorted.length === 0 || sorted.some(date => date.length < length)) continue
    const [first, last] = [sorted[0]!.slice(0, length), sorted.at(-1)!.slice(0, length)]
    const periods = [first]
    const date = new Date(first)
    while (periods.at(-1) !== last && periods.length <= most)
      periods.push(new Date(advance(date)).toISOString().slice(0, length))
    if (periods.length <= most) return periods
  }
  return []
}
