import type { Readable } from 'node:stream'

/** The complete lines of one of our own files, read only as they are asked for. */
export async function* linesOf(
  stream: Readable,
  maxLength = Number.POSITIVE_INFINITY,
): AsyncGenerator<string, undefined> {
  let unfinished = ''
  for await (const chunk of stream.setEncoding('utf8')) {
    const [first, ...rest] = (chunk as string).split('\n')
    const lines = [unfinished + first, ...rest]
    unfinished = lines.pop()!
    if (unfinished.length > maxLength) throw new RangeError('A line is too long')
    yield* lines
  }
}
