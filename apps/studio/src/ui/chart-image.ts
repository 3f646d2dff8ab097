/** Turns a chart on the page into a file that needs none of the page's style sheets. */

const svgNamespace = 'http://www.w3.org/2000/svg'

/** Fonts that a paper's author is likely to have. The reader's program takes each character from the first that has it. */
const fonts = 'Arial, Helvetica, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC", sans-serif'

const paint = ['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'opacity']
const lettering = ['font-size', 'font-weight', 'text-anchor', 'dominant-baseline']
const gradient = ['stop-color', 'stop-opacity']

const margin = 12
const legendLine = 20
const pngScale = 3

function element(name: string, attributes: Record<string, string | number>, text = '') {
  const made = document.createElementNS(svgNamespace, name)
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value))
  made.textContent = text
  return made
}

function styledCopy(chart: SVGSVGElement): Element[] {
  const copy = chart.cloneNode(true) as SVGSVGElement
  const copies = copy.querySelectorAll('*')
  for (const [i, original] of chart.querySelectorAll('*').entries()) {
    const style = getComputedStyle(original)
    const target = copies[i]!
    const isText = original instanceof SVGTextContentElement
    const names = original instanceof SVGStopElement ? gradient : isText ? [...paint, ...lettering] : paint
    for (const name of ['class', 'style', 'font-family', 'tabindex']) target.removeAttribute(name)
    for (const name of names) target.setAttribute(name, style.getPropertyValue(name))
    if (style.display === 'none' || style.visibility === 'hidden') target.remove()
  }
  return [...copy.children]
}

/** Lays the entries out in lines no wider than `width`, from `top` down. */
function drawLegend(entries: readonly HTMLElement[], width: number, top: number) {
  let [x, y] = [0, top]
  const shapes = entries.flatMap(entry => {
    const room = entry.offsetWidth + 20
    if (x > 0 && x + room > width) [x, y] = [0, y + legendLine]
    const fill = getComputedStyle(entry.firstElementChild!).backgroundColor
    const drawn = [
      element('rect', { x, y: y + 7, width: 10, height: 10, rx: 2, fill }),
      element('text', { x: x + 16, y: y + 16, 'font-size': 12, fill: '#1b1f27' }, entry.textContent ?? ''),
    ]
    x += room
    return drawn
  })
  return { shapes, bottom: entries.length > 0 ? y + legendLine : top }
}

/** Paper is white, so colours are read as the light theme has them. Nothing is painted in between. */
function inLightTheme<Result>(read: () => Result): Result {
  const { dataset } = document.documentElement
  const scheme = dataset.mantineColorScheme
  dataset.mantineColorScheme = 'light'
  try {
    return read()
  } finally {
    dataset.mantineColorScheme = scheme
  }
}

/** The largest drawing in `frame`, with the entries that are marked `data-legend` below it. */
export function chartAsSvg(frame: HTMLElement, title: string): string {
  const [chart] = [...frame.querySelectorAll('svg')].sort((a, b) => b.clientWidth - a.clientWidth)
  const { clientWidth, clientHeight } = chart!
  return inLightTheme(() => {
    const legend = drawLegend([...frame.querySelectorAll<HTMLElement>('[data-legend]')], clientWidth, clientHeight)
    const [width, height] = [clientWidth + 2 * margin, legend.bottom + 2 * margin]
    const viewBox = chart!.getAttribute('viewBox') ?? `0 0 ${clientWidth} ${clientHeight}`
    const drawing = element('svg', { width: clientWidth, height: clientHeight, viewBox, overflow: 'visible' })
    drawing.append(...styledCopy(chart!))
    const corner = { x: -margin, y: -margin }
    const root = element('svg', {
      width,
      height,
      viewBox: `${corner.x} ${corner.y} ${width} ${height}`,
      'font-family': fonts,
    })
    const background = element('rect', { ...corner, width, height, fill: '#fff' })
    root.append(element('title', {}, title), background, drawing, ...legend.shapes)
    // XML cannot hold most control characters, which a label or a text can.
    const xml = new XMLSerializer().serializeToString(root).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`
  })
}

export async function svgAsPng(svg: string): Promise<Blob> {
  const image = new Image()
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`
  await image.decode()
  const canvas = new OffscreenCanvas(image.width * pngScale, image.height * pngScale)
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}
