import { Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'

/** The line above a table or a chart. `children` are its controls. */
export function Caption({ title, note, children }: { title: string; note?: ReactNode; children?: ReactNode }) {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap" mb="xs">
      <div>
        <Text size="sm" fw={620}>
          {title}
        </Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </div>
      {children}
    </Group>
  )
}
