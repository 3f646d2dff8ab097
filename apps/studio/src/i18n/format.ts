import type { Language } from '#messages'
import { languages, useLanguage } from './language.ts'

const timeUnits = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const

const justNow = { en: 'just now', zh: '刚刚' }

function formatters(language: Language) {
  const { tag } = languages[language]
  const numbers = new Intl.NumberFormat(tag)
  const dates = new Intl.DateTimeFormat(tag, { dateStyle: 'medium' })
  const days = new Intl.DateTimeFormat(tag, { month: 'short', day: 'numeric' })
  const moments = new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'short' })
  const relative = new Intl.RelativeTimeFormat(tag, { numeric: 'auto' })
  const lists = new Intl.ListFormat(tag, { style: 'narrow' })
  const inUnit = (value: number, unit: string) =>
    new Intl.NumberFormat(tag, { style: 'unit', unit, maximumFractionDigits: value < 10 ? 1 : 0 }).format(value)
  const unitFor = (seconds: number) => timeUnits.find(([, size]) => seconds >= size) ?? (['second', 1] as const)
  return {
    number: (value: number) => numbers.format(value),
    /** A dash stands for a share that is undefined. */
    percent: (share: number | null) => (share === null ? '–' : `${(100 * share).toFixed(1)}%`),
    list: (items: readonly string[]) => lists.format(items),
    date: (time: string | number) => dates.format(new Date(time)),
    day: (time: string | number) => days.format(new Date(time)),
    dateTime: (time: string | number) => moments.format(new Date(time)),
    bytes(bytes: number) {
      if (bytes >= 1e9) return inUnit(bytes / 1e9, 'gigabyte')
      return bytes >= 1e6 ? inUnit(bytes / 1e6, 'megabyte') : inUnit(bytes / 1e3, 'kilobyte')
    },
    duration(seconds: number) {
      // Work is counted in hours, not in days.
      const [unit, size] = unitFor(Math.min(seconds, 3600))
      return inUnit(seconds / size, unit)
    },
    ago(time: string | number) {
      const seconds = Math.max(0, (Date.now() - new Date(time).getTime()) / 1000)
      const [unit, size] = unitFor(seconds)
      return unit === 'second' ? justNow[language] : relative.format(-Math.floor(seconds / size), unit)
    },
  }
}

const byLanguage = { en: formatters('en'), zh: formatters('zh') }

/** Numbers, sizes and times as the reader's language writes them. */
export const useFormat = () => byLanguage[useLanguage()]
