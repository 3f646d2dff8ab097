// Plain JavaScript, so that the same file starts as a thread from the sources and from the build.
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { parentPort } from 'node:worker_threads'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'

// Without the character maps, Chinese in a font that is not embedded is dropped without an error.
const cMapUrl = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`

/** Each page's lines, with where they lie. */
async function pagesOf(pdf) {
  const pages = []
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const lines = []
    let line
    for (const { str, width, height, transform, hasEOL } of (await page.getTextContent()).items) {
      if (line) line.text += str
      else if (str.trim()) {
        line = { text: str, left: transform[4], y: transform[5], size: height }
        lines.push(line)
      }
      if (str.trim()) line.right = transform[4] + width
      if (hasEOL) line = undefined
    }
    pages.push(lines)
    page.cleanup()
  }
  return pages
}

parentPort.on('message', async data => {
  const task = getDocument({ data, cMapUrl, cMapPacked: true, isEvalSupported: false, verbosity: 0 })
  const answer = await task.promise.then(pagesOf).then(
    pages => ({ pages }),
    error => ({ failure: { name: error.name, message: error.message } }),
  )
  await task.destroy()
  parentPort.postMessage(answer)
})
