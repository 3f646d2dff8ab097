// A grid of line charts as one SVG. Both axes are percentages.
export interface Line {
  readonly name: string
  readonly color: string
  /** Shares from 0 to 1. */
  readonly points: readonly (readonly [x: number, y: number])[]
}

export interface Panel {
  readonly title: string
  readonly lines: readonly Line[]
}

const PLOT = { width: 240, height: 170 }
const CELL = { width: 300, height: 262 }
const TICKS = [0, 25, 50, 75, 100]

function draw({ title, lines }: Panel): string {
  const x = (share: number) => (share * PLOT.width).toFixed(1)
  const y = (share: number) => ((1 - share) * PLOT.height).toFixed(1)
  const axes = TICKS.map(
    tick =>
      `<path d="M0 ${y(tick / 100)}H${PLOT.width}" stroke="#dee2e6"/>` +
      `<text x="-6" y="${y(tick / 100)}" dy="4" text-anchor="end">${tick}</text>` +
      `<text x="${x(tick / 100)}" y="${PLOT.height + 15}" text-anchor="middle">${tick}</text>`,
  )
  const curves = lines.map(
    ({ name, color, points }, i) =>
      `<polyline points="${points.map(([a, b]) => `${x(a)},${y(b)}`).join(' ')}" fill="none" stroke="${color}" stroke-width="2"/>` +
      `<text x="${PLOT.width - 4}" y="${PLOT.height - 8 - 14 * (lines.length - 1 - i)}" text-anchor="end" fill="${color}">${name}</text>`,
  )
  const caption = `<text x="${PLOT.width / 2}" y="${PLOT.height + 32}" text-anchor="middle">Text labelled, %</text>`
  return [`<text y="-12" font-weight="bold">${title}</text>`, ...axes, ...curves, caption].join('\n')
}

export function plotOf(rows: readonly (readonly Panel[])[]): string {
  const [width, height] = [CELL.width * rows[0]!.length, CELL.height * rows.length]
  const panels = rows.flatMap((row, r) =>
    row.map(
      (panel, c) => `<g transform="translate(${c * CELL.width + 40} ${r * CELL.height + 36})">${draw(panel)}</g>`,
    ),
  )
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#343a40">
<title>Gestures and F1 against the share of the text that has been labelled</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${panels.join('\n')}
</svg>
`
}
