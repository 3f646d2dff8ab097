import type { Glyph, MeasuredLine } from './geometry.ts'
import type { Line } from './lines.ts'

/** The only part of the document view that reads sizes from the browser. */
export interface Ruler {
  characterWidth(character: string): number
  labelWidth(text: string): number
  measure(line: Line): MeasuredLine
}

function widthsIn(element: HTMLElement): (text: string) => number {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element)
  const canvas = document.createElement('canvas').getContext('2d')!
  canvas.font = `${fontWeight} ${fontSize} ${fontFamily}`
  const widths = new Map<string, number>()
  return text => {
    let width = widths.get(text)
    if (width === undefined) {
      width = canvas.measureText(text === '\t' ? '    ' : text).width
      widths.set(text, width)
    }
    return width
  }
}

function glyphsOf(element: HTMLElement, line: Line): Glyph[] {
  const node = document.createTextNode(line.text)
  element.dir = line.rtl ? 'rtl' : 'ltr'
  element.replaceChildren(node)
  const origin = element.getBoundingClientRect().left
  const range = document.createRange()
  let at = 0
  const boxes = Array.from(line.text, character => {
    range.setStart(node, at)
    at += character.length
    range.setEnd(node, at)
    const { left, right } = range.getBoundingClientRect()
    return { left: left - origin, right: right - origin }
  })
  element.replaceChildren()
  const touches = (a?: number, b?: number) => a !== undefined && b !== undefined && Math.abs(a - b) < 1
  return boxes.map((box, i) => {
    const [before, after] = [boxes[i - 1], boxes[i + 1]]
    if (touches(box.right, after?.left) || touches(before?.right, box.left)) return { ...box, rtl: false }
    return { ...box, rtl: line.rtl || touches(box.left, after?.right) || touches(before?.left, box.right) }
  })
}

/** `text` and `label` are hidden elements styled as a line of the text and as a label. */
export function createRuler(text: HTMLElement, label: HTMLElement): Ruler {
  const measured = new WeakMap<Line, MeasuredLine>()
  const widthOf = widthsIn(text)
  const ideograph = widthOf('国')
  return {
    // The common ideographs are all one width, and asking for each of thousands is slow.
    characterWidth: character => (character >= '\u4e00' && character <= '\u9fff' ? ideograph : widthOf(character)),
    labelWidth: widthsIn(label),
    measure(line) {
      if (!measured.has(line)) measured.set(line, { ...line, glyphs: glyphsOf(text, line) })
      return measured.get(line)!
    },
  }
}
