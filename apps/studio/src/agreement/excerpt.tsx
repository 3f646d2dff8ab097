import { Group, Text } from '@mantine/core'
import { Fragment } from 'react'
import { indexText, type LabelId, rangesOf, type Span, spanOfRanges } from '#core'
import { useSchema } from '../api/project.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelStyle } from '../ui/label-color.ts'
import classes from './agreement.module.css'

export interface Marked {
  readonly label: LabelId
  /** A trigger and its filler, or a relation's two ends, or just the one span. */
  readonly spans: readonly (Span & { readonly text: string })[]
}

/** An annotation in words: its label, and the texts that it joins. */
export function MarkedLine({ label, spans }: Marked) {
  return (
    <Group gap={6} component="span">
      <LabelChip schema={useSchema()} id={label} />
      <Text span size="sm" fw={550} style={{ overflowWrap: 'anywhere' }}>
        {spans.map((span, i) => (
          <Fragment key={String(i)}>
            {i > 0 && ' → '}
            <bdi>{span.text}</bdi>
          </Fragment>
        ))}
      </Text>
    </Group>
  )
}

/** A stretch of a document, which begins at the offset `start`, with an annotation's spans marked. */
export function Excerpt({ start, text, marked }: { start: number; text: string; marked: Marked | null | undefined }) {
  const schema = useSchema()
  const { slice, length } = indexText(text)
  const ranges = marked?.spans.length ? rangesOf(spanOfRanges(marked.spans.flatMap(rangesOf))) : []
  const edges = [
    0,
    ...ranges.flatMap(range => [range.start, range.end].map(at => Math.min(length, Math.max(0, at - start)))),
    length,
  ]
  const pieces = edges.slice(1).map((end, i) => slice({ start: edges[i]!, end }))
  return (
    <Text
      component="span"
      display="block"
      size="sm"
      dir="auto"
      className={classes.excerpt}
      style={marked ? labelStyle(schema, marked.label) : undefined}
    >
      {start > 0 && '…'}
      {pieces.map((piece, i) => (i % 2 === 1 ? <mark key={String(i)}>{piece}</mark> : piece))}
    </Text>
  )
}
