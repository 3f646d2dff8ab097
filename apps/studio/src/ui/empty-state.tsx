import { Group, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface Props {
  icon: Icon
  title: string
  /** What to do next. */
  text: string
  /** The buttons that do it. */
  children?: ReactNode
}

export function EmptyState({ icon: Glyph, title, text, children }: Props) {
  return (
    <Stack align="center" gap="xs" py={48} px="md" ta="center">
      <ThemeIcon variant="light" size={48} radius="xl">
        <Glyph size={24} stroke={1.6} />
      </ThemeIcon>
      <Title order={2}>{title}</Title>
      <Text c="dimmed" size="sm" maw={460}>
        {text}
      </Text>
      {children && <Group mt="xs">{children}</Group>}
    </Stack>
  )
}
