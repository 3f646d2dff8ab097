import { Box, Center, Group, Loader, Paper, Stack, Text, Title } from '@mantine/core'
import { useDocumentTitle } from '@mantine/hooks'
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { ProblemAlert } from './problems.tsx'
import { useCommonText } from './strings.ts'

interface Headed {
  title: string
  /** One or two sentences on what it is for. */
  text?: ReactNode
  actions?: ReactNode
  children?: ReactNode
}

function Heading({ order, title, text, actions }: Headed & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <Box miw={0}>
        <Title order={order} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        {text && (
          <Text c="dimmed" size="sm" mt={2} maw={720}>
            {text}
          </Text>
        )}
      </Box>
      {actions && (
        <Group gap="xs" wrap="nowrap" flex="none">
          {actions}
        </Group>
      )}
    </Group>
  )
}

export function Page({ children, narrow, ...heading }: Headed & { narrow?: boolean }) {
  useDocumentTitle(`${heading.title} · Spanloop`)
  return (
    <Stack maw={narrow ? 860 : 1240} mx="auto" px="xl" py="lg" gap="md">
      <Heading order={1} {...heading} />
      {children}
    </Stack>
  )
}

export function Section({ children, ...heading }: Headed) {
  return (
    <Paper component="section" withBorder p="lg">
      <Stack gap="md">
        <Heading order={2} {...heading} />
        {children}
      </Stack>
    </Paper>
  )
}

export function Loading() {
  return (
    <Center py={48} role="status" aria-label={useCommonText()('loading')}>
      <Loader size="sm" />
    </Center>
  )
}

/** A query's data once it is there; until then a spinner, or the reason that it failed. */
export function Loaded<Data>({ query, children }: { query: UseQueryResult<Data>; children(data: Data): ReactNode }) {
  if (query.data !== undefined) return children(query.data)
  return query.error ? <ProblemAlert error={query.error} /> : <Loading />
}

export function Figure({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }) {
  return (
    <div>
      <Text size="xs" c="dimmed" fw={550}>
        {label}
      </Text>
      <Text fz={24} fw={620} lh={1.3}>
        {value}
      </Text>
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </div>
  )
}
