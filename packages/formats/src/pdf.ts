import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { fail, ProblemError, problem } from '#messages'
import { LIMITS } from './options.ts'
import { type BinaryReader, note } from './reader.ts'
import { checkSize, firstBytes } from './source.ts'
import { documentsOfParagraphs } from './text.ts'

/** In the page's units, with `y` counted upwards. */
interface PageLine {
  readonly text: string
  readonly left: number
  readonly right: number
  readonly y: number
  readonly size: number
}

type Answer = { pages: PageLine[][] } | { failure: { name: string; message: string } }

/** A thread takes longer to start than a short file takes to read, so one is kept for the next file. */
let idle: Worker | undefined

const WATCH_MILLISECONDS = 20

/**
 * Aborts, with the problem as its reason, once reading has taken too long or too much memory. A thread's own limits
 * leave out buffers, which is where a PDF's streams are unpacked, so the whole process is watched.
 */
function watchLimits(fileSize: number) {
  const stop = new AbortController()
  const deadline = performance.now() + LIMITS.pdfSeconds * 1000
  const ceiling = process.memoryUsage.rss() + fileSize + LIMITS.pdfMemoryBytes
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() > ceiling)
      stop.abort(problem('pdf.tooLarge', { limit: LIMITS.pdfMemoryBytes / 2 ** 20 }))
    else if (performance.now() > deadline) stop.abort(problem('pdf.tooSlow', { limit: LIMITS.pdfSeconds }))
  }, WATCH_MILLISECONDS)
  return { signal: stop.signal, end: () => clearInterval(timer) }
}

/** A PDF is a small program, so it is read on a thread that can be stopped. */
async function pagesIn(bytes: Uint8Array): Promise<PageLine[][]> {
  const thread =
    idle ??
    new Worker(new URL('./pdf-thread.js', import.meta.url), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    })
  idle = undefined
  thread.ref()
  const { signal, end } = watchLimits(bytes.length)
  thread.postMessage(bytes)
  const [answer]: Answer[] = await once(thread, 'message', { signal })
    .finally(end)
    .catch(async (error: Error) => {
      await thread.terminate()
      throw new ProblemError(signal.reason ?? problem('pdf.broken', { reason: error.message }))
    })
  thread.unref()
  if (idle) await thread.terminate()
  else idle = thread
  if ('pages' in answer!) return answer.pages
  return answer!.failure.name === 'PasswordException'
    ? fail('pdf.encrypted')
    : fail('pdf.broken', { reason: answer!.failure.message })
}

const isPageNumber = ({ text }: PageLine, i: number, all: readonly PageLine[]) =>
  (i === 0 || i === all.length - 1) && all.length > 1 && /^[-–—\s]*\d{1,3}[-–—\s]*$/.test(text)

/** Whether the next line only goes on where this one ran out of room. */
function wraps(line: PageLine, next: PageLine, margin: number): boolean {
  const isCloseBelow = next.y > line.y || line.y - next.y < 2.4 * line.size
  const isIndented = next.y < line.y && next.left > line.left + line.size
  const nextWord = /^(\p{sc=Han}|[^\s\p{sc=Han}]+)/u.exec(next.text)?.[0] ?? ''
  const hadRoom = margin - line.right > (nextWord.length + 2) * line.size * 0.7
  return isCloseBelow && !isIndented && !hadRoom && Math.abs(next.size - line.size) < 0.5
}

/**
 * Browsers and word processors write common characters as the radicals that share their glyphs. Unicode normalisation
 * undoes that only for the traditional radicals, so the others are listed: the radical, then the character.
 */
const LOOKALIKES = new Map(
  '⺠民 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻓长 ⻑長 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻬齐 ⻮齿 ⻰龙 ⻳龟 ⻁虎 ⺒巳 ⺎兀 ⺓幺 ⼾户'
    .split(' ')
    .map(pair => [pair[0], pair[1]]),
)

const NEIGHBOURS = 8
const UNSPACED = /[\u2e80-\u9fff\uff00-\uffef\ud840-\ud8bf\udc00-\udfff]/

function paragraphsOf(lines: readonly PageLine[]): string[] {
  const paragraphs: string[] = []
  for (const [i, line] of lines.entries()) {
    const text = line.text
      .trim()
      .replace(/[\u2e80-\u2fdf]/g, radical => LOOKALIKES.get(radical) ?? radical.normalize('NFKC'))
    const last = lines[i - 1]
    const column = lines
      .slice(Math.max(0, i - NEIGHBOURS), i + NEIGHBOURS)
      .filter(other => last && Math.abs(other.left - last.left) < 3 * last.size)
    const ending = last?.text.trimEnd().at(-1)
    if (!last || !wraps(last, line, Math.max(...column.map(other => other.right)))) paragraphs.push(text)
    else paragraphs[paragraphs.length - 1] += ending === '-' || UNSPACED.test(`${ending}${text[0]}`) ? text : ` ${text}`
  }
  return paragraphs
}

/** The text layer, with wrapped lines joined into paragraphs. */
export const readPdf: BinaryReader = async function* (source, { split = 'file' }) {
  checkSize(source.size, LIMITS.archiveBytes)
  const pages = await pagesIn(await firstBytes(source, source.size))
  const scanned = pages.flatMap((lines, i) => (lines.length === 0 ? i + 1 : []))
  if (scanned.length === pages.length) fail('pdf.scanned')
  if (scanned.length > 0)
    yield note(problem('pdf.scannedPages', { pages: scanned.join(', ').slice(0, 300) }), { file: source.name })
  const lines = pages.flatMap(page => page.filter((...at) => !isPageNumber(...at)))
  yield* documentsOfParagraphs(source.name, paragraphsOf(lines), split)
}
