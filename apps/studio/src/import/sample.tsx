import { Group, Paper, Stack, Text } from '@mantine/core'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import { useState } from 'react'
import type { ImportReport } from '#api'
import { IconButton } from '../ui/icon-button.tsx'
import { SheetView } from '../ui/sheet-view.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value))

/** The first documents, as they will look. */
export function Sample({ report: { sample, schema } }: { report: ImportReport }) {
  const t = useText()
  const common = useCommonText()
  const [chosen, setChosen] = useState(0)
  const place = Math.min(chosen, sample.length - 1)
  const document = sample[place]
  if (!document) return null
  const meta = Object.entries(document.meta).map(([key, value]) => `${key}: ${asText(value)}`)
  return (
    <Stack gap={6}>
      <Group gap={4} wrap="nowrap">
        <Text size="sm" fw={600} flex={1} truncate>
          {t('sample')}
        </Text>
        <IconButton
          icon={IconChevronLeft}
          label={t('previousDocument')}
          disabled={place === 0}
          onClick={() => setChosen(place - 1)}
        />
        <Text size="xs" c="dimmed">
          {common('outOf', { done: place + 1, total: sample.length })}
        </Text>
        <IconButton
          icon={IconChevronRight}
          label={t('nextDocument')}
          disabled={place === sample.length - 1}
          onClick={() => setChosen(place + 1)}
        />
      </Group>
      {document.marks.length > 0 ? (
        <SheetView
          key={document.text}
          name={t('sample')}
          schema={schema}
          text={document.text}
          marks={document.marks}
          height={300}
        />
      ) : (
        <Paper
          component="section"
          withBorder
          p="sm"
          h={150}
          tabIndex={0}
          aria-label={t('sample')}
          dir="auto"
          style={{ overflow: 'auto', whiteSpace: 'pre-wrap' }}
        >
          {document.text}
        </Paper>
      )}
      <Text size="xs" c="dimmed" lineClamp={2}>
        {[document.name, ...meta].join(' · ')}
      </Text>
    </Stack>
  )
}
