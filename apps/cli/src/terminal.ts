import { describe, type Language, type Problem } from '#messages'

const { LC_ALL, LC_MESSAGES, LANG } = process.env

/** The language of problems and tables. Windows has no locale variables, so there the system is asked. */
export const language: Language = (
  LC_ALL ||
  LC_MESSAGES ||
  LANG ||
  Intl.DateTimeFormat().resolvedOptions().locale
).startsWith('zh')
  ? 'zh'
  : 'en'

const REFRESH_MS = process.stderr.isTTY ? 200 : 10_000
let lastShown = performance.now()
let isShowing = false

export function clearProgress() {
  if (isShowing) process.stderr.write('\r\x1b[K')
  isShowing = false
}

/** Writes a line on standard error. Control characters are blanked, since a message may quote a user's file. */
export function tell(line: string) {
  clearProgress()
  process.stderr.write(`${line.replace(/(?!\n)\p{Cc}/gu, ' ')}\n`)
}

export const warn = (found: Problem) =>
  tell(`${language === 'zh' ? '警告：' : 'Warning: '}${describe(found, language)}`)

/** Call it as often as you like: a terminal gets one line that is kept up to date, and a log a line now and then. */
export function progress(line: () => string) {
  if (performance.now() - lastShown < REFRESH_MS) return
  lastShown = performance.now()
  if (!process.stderr.isTTY) return tell(line())
  process.stderr.write(`\r\x1b[K${line()}`)
  isShowing = true
}

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`

export const printJson = (value: unknown) => console.log(JSON.stringify(value, null, 2))
