import { fail } from '#messages'
import { LIMITS } from './options.ts'
import { defined, type Reader } from './reader.ts'
import { checkSize, wholeText } from './source.ts'
import { documentsOfParagraphs } from './text.ts'

/** The part of the DOM that is used here. */
interface PageNode {
  readonly nodeType: number
  readonly nodeName: string
  readonly textContent: string | null
  readonly childNodes: ArrayLike<PageNode>
}

const TEXT_NODE = 3
const BLOCK = /^(p|div|h[1-6]|li|tr|br|pre|blockquote|section|article|figcaption|d[dt])$/i
/** The article finder's time grows faster than the page does. */
const [MAX_ELEMENTS, MAX_DEPTH] = [30_000, 200]

/** Where news sites put the date, Chinese ones included. */
const DATE =
  'meta[name="pubdate" i], meta[name="publishdate" i], meta[name="date" i], meta[itemprop="datePublished"], time[datetime]'

function textOf(node: PageNode): string {
  // A line break in the source is a space, but not between Chinese characters.
  if (node.nodeType === TEXT_NODE)
    return node.textContent!.replace(/[ \t\r\n]+/g, (space, at: number, all: string) =>
      space.includes('\n') && /[\u3000-\u9fff\uff00-\uffef]{2}/.test(`${all[at - 1]}${all[at + space.length]}`)
        ? ''
        : ' ',
    )
  const inner = Array.from(node.childNodes, textOf).join('')
  return BLOCK.test(node.nodeName) ? `\n${inner}\n` : /^t[dh]$/i.test(node.nodeName) ? `${inner} ` : inner
}

function checkNesting(root: PageNode) {
  let elements = 0
  for (let level = [root], depth = 0; level.length > 0; depth++) {
    level = level.flatMap(node => Array.from(node.childNodes)).filter(node => node.nodeType !== TEXT_NODE)
    elements += level.length
    if (depth > MAX_DEPTH || elements > MAX_ELEMENTS)
      fail('html.tooComplex', { elements: MAX_ELEMENTS, depth: MAX_DEPTH })
  }
}

/** The article of a saved web page, without menus and advertisements. Nothing in the page is run or fetched. */
export const readHtml: Reader = async function* (file, { split = 'file' }) {
  checkSize(file.size, LIMITS.pageBytes)
  const [{ parseHTML }, { Readability }] = await Promise.all([import('linkedom'), import('@mozilla/readability')])
  const html = await wholeText(file)
  // The parser does not add the tags that HTML allows a page to leave out.
  const isWhole = /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html)
  const { document } = parseHTML(
    isWhole ? html : `<html><body>${html.replace(/<\/?(html|head|body)\b[^<>]*>/gi, '')}</body></html>`,
  )
  checkNesting(document)
  const dated = document.querySelector(DATE)
  const stated = dated?.getAttribute('content') ?? dated?.getAttribute('datetime')
  // A Chinese news item is often shorter than the default least length of an article.
  const article = new Readability<PageNode>(document, { charThreshold: 100, serializer: node => node }).parse()
  const paragraphs = (article?.content ? textOf(article.content) : '')
    .split('\n')
    .map(line => line.replace(/ +/g, ' ').trim())
  const meta = defined({
    title: article?.title?.trim() || undefined,
    date: article?.publishedTime || stated || undefined,
  })
  yield* documentsOfParagraphs(file.name, paragraphs, split, meta)
}
