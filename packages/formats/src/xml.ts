import { SaxesParser } from 'saxes'
import { type Problem, ProblemError, problem } from '#messages'
import { placed } from './source.ts'

/** The names of tags and attributes are in lower case, since hand-typed files vary them. */
export interface XmlElement {
  readonly tag: string
  readonly attributes: Readonly<Record<string, string | undefined>>
  readonly line: number
  readonly children: (XmlElement | string)[]
}

const MAX_DEPTH = 100

/** The root element. A file that declares entities is refused, since they can unfold without bound. */
export function parseXml(xml: string): XmlElement {
  const parser = new SaxesParser()
  const top: XmlElement = { tag: '', attributes: {}, line: 1, children: [] }
  const open = [top]
  let line = 1
  const stop = (found: Problem) => {
    throw new ProblemError(placed(found, { line: parser.line }))
  }
  parser.on('error', error => stop(problem('xml.syntax', { reason: error.message.replace(/^\d+:\d+: /, '') })))
  parser.on('doctype', doctype => doctype.includes('<!ENTITY') && stop(problem('xml.entities')))
  parser.on('opentagstart', () => {
    line = parser.line
  })
  parser.on('opentag', ({ name, attributes }) => {
    const folded = Object.entries(attributes).map(([key, value]) => [key.toLowerCase(), value])
    const element = { tag: name.toLowerCase(), attributes: Object.fromEntries(folded), line, children: [] }
    open.at(-1)!.children.push(element)
    if (open.push(element) > MAX_DEPTH) stop(problem('xml.tooDeep', { limit: MAX_DEPTH }))
  })
  parser.on('closetag', () => open.pop())
  parser.on('text', text => open.at(-1)!.children.push(text))
  parser.on('cdata', text => open.at(-1)!.children.push(text))
  parser.write(xml).close()
  return top.children.find(child => typeof child !== 'string')!
}
