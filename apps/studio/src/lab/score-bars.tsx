import { parseThemeColor, useMantineTheme } from '@mantine/core'
import { useElementSize } from '@mantine/hooks'
import type { Spread } from '#metrics'
import { spreadText } from './figures.ts'

export interface Bar {
  readonly name: string
  readonly color: string
  readonly spread: Spread
}

const [rowHeight, barHeight, axisHeight] = [40, 14, 22]
const [leftRoom, rightRoom] = [6, 84]
const ticks = [0, 0.2, 0.4, 0.6, 0.8, 1]

/** Shares from 0 to 1. A name goes above its bar, since systems have long ones. */
export function ScoreBars({ label, bars }: { label: string; bars: readonly Bar[] }) {
  const theme = useMantineTheme()
  const { ref, width } = useElementSize()
  const x = (share: number) => leftRoom + Math.min(1, Math.max(0, share)) * Math.max(0, width - leftRoom - rightRoom)
  const bottom = bars.length * rowHeight
  return (
    <div ref={ref} style={{ maxWidth: 760 }}>
      <svg width="100%" height={bottom + axisHeight} role="img" aria-label={label} fontSize={12} fill="currentColor">
        {ticks.map(tick => (
          <g key={tick}>
            <line x1={x(tick)} x2={x(tick)} y2={bottom + 4} stroke="currentColor" strokeOpacity={0.1} />
            <text x={x(tick)} y={bottom + 18} textAnchor="middle" fill="var(--mantine-color-dimmed)">
              {100 * tick}
            </text>
          </g>
        ))}
        {bars.map(({ name, color, spread }, i) => {
          const { mean, deviation } = spread
          const [from, to] = [x(mean - (deviation ?? 0)), x(mean + (deviation ?? 0))]
          const fill = parseThemeColor({ color, theme }).value
          return (
            <g key={String(i)} transform={`translate(0 ${i * rowHeight + 26})`}>
              <text x={x(0) + 4} y={-12}>
                {name}
              </text>
              <rect x={x(0)} y={-barHeight / 2} width={x(mean) - x(0)} height={barHeight} rx={2} fill={fill} />
              {to > from && <path d={`M${from} -4v8m0 -4H${to}m0 -4v8`} stroke="currentColor" fill="none" />}
              <text x={to + 6} y={4}>
                {spreadText(spread)}
              </text>
            </g>
          )
        })}
      </svg>
    </div>
  )
}
