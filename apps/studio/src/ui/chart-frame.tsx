import '@mantine/charts/styles.css'
import { Box, Group, Text } from '@mantine/core'
import { type ReactNode, useRef } from 'react'
import { Caption } from './caption.tsx'
import { chartAsSvg, svgAsPng } from './chart-image.ts'
import { DownloadMenu } from './download.tsx'

interface Props {
  /** Heads the chart and names its files. */
  title: string
  note?: ReactNode
  /** Use it in place of a chart's own legend, which is not part of its drawing. A chart's `series` fits. */
  legend?: readonly { readonly name: string; readonly label?: string; readonly color?: string }[]
  /** A chart of `@mantine/charts`, or any `<svg>`. */
  children: ReactNode
}

/** A chart that can be downloaded as SVG and PNG. */
export function ChartFrame({ title, note, legend = [], children }: Props) {
  const frame = useRef<HTMLDivElement>(null)
  const svg = () => chartAsSvg(frame.current!, title)
  return (
    <Box component="figure" m={0} miw={0} aria-label={title}>
      <Caption title={title} note={note}>
        <DownloadMenu
          name={title}
          files={[
            { label: 'SVG', extension: 'svg', make: svg },
            { label: 'PNG', extension: 'png', make: () => svgAsPng(svg()) },
          ]}
        />
      </Caption>
      <div ref={frame}>
        {children}
        <Group gap="2px 16px" mt={legend.length > 0 ? 6 : 0}>
          {legend.map(({ name, label = name, color }) => (
            <Group key={name} gap={6} wrap="nowrap" data-legend>
              <Box w={10} h={10} bdrs={2} flex="none" bg={color} />
              <Text size="xs">{label}</Text>
            </Group>
          ))}
        </Group>
      </div>
    </Box>
  )
}
