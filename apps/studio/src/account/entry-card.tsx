import { Anchor, Group, Paper, Stack, Text, Title } from '@mantine/core'
import { useDocumentTitle } from '@mantine/hooks'
import type { ReactNode } from 'react'
import { Brand } from '../app/brand.tsx'
import { languages, setLanguage, useLanguage } from '../i18n/language.ts'

/** Around the pages that come before signing in. */
export function EntryCard({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  useDocumentTitle(`${title} · Spanloop`)
  const other = useLanguage() === 'en' ? 'zh' : 'en'
  return (
    <Stack component="main" mih="100dvh" maw={440} mx="auto" p="md" justify="center">
      <Group justify="space-between">
        <Brand />
        <Anchor component="button" size="sm" lang={languages[other].tag} onClick={() => setLanguage(other)}>
          {languages[other].name}
        </Anchor>
      </Group>
      <Paper withBorder p="xl">
        <Stack>
          <div>
            <Title order={1} style={{ overflowWrap: 'anywhere' }}>
              {title}
            </Title>
            <Text c="dimmed" size="sm" mt={4}>
              {text}
            </Text>
          </div>
          {children}
        </Stack>
      </Paper>
    </Stack>
  )
}
