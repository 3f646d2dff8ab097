/** Sizes of text in a drawing, where nothing wraps or clips it. */
import { theme } from '../app/theme.ts'

const pen = new OffscreenCanvas(1, 1).getContext('2d')!

export function textWidth(text: string, size: number): number {
  pen.font = `600 ${size}px ${theme.fontFamily}`
  return Math.ceil(pen.measureText(text).width)
}

/** The text, or as much of it as fits with an ellipsis. */
export function shortened(text: string, size: number, width: number): string {
  if (textWidth(text, size) <= width) return text
  const characters = [...text.slice(0, width)]
  while (textWidth(`${characters.join('')}…`, size) > width) characters.pop()
  return `${characters.join('')}…`
}
