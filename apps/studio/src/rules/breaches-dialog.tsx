import { Group, Paper, Stack, Text } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { RuleBreach } from '#api'
import type { Rule, Tie } from '#core'
import { Excerpt } from '../agreement/excerpt.tsx'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { DocumentLink } from '../documents/document-link.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { Loaded } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'
import { letters, useRuleWords } from './wording.ts'

function Breach({ rule, breach }: { rule: Rule; breach: RuleBreach }) {
  const t = useText()
  const common = useCommonText()
  const schema = useSchema()
  const { documentId, number, annotator, nodes, found, excerpt } = breach
  const words = useRuleWords(schema)
  const first = nodes[0]!
  return (
    <Paper component="li" withBorder p="sm">
      <Group justify="space-between" mb={4} fz="sm">
        <Group gap="md">
          {nodes.map((node, i) => (
            <Group key={node.id} gap={6}>
              <b>{letters[i]}</b>
              <LabelChip schema={schema} id={node.label} />
              <bdi>{node.text}</bdi>
            </Group>
          ))}
          <Text span inherit fw={550}>
            {words.found(rule, found as Tie[])}
          </Text>
        </Group>
        <Group gap="xs">
          <Text span inherit c="dimmed">
            {annotator.id === 'gold' ? common('gold') : annotator.name}
          </Text>
          <DocumentLink shown={{ documentId, number, owner: annotator.id, mark: first.id }}>
            {t('openDocument', { number })}
          </DocumentLink>
        </Group>
      </Group>
      <Excerpt
        {...excerpt}
        marked={{ label: first.label, spans: nodes.map(({ span, text }) => ({ ...span, text })) }}
      />
    </Paper>
  )
}

export function BreachesDialog({ rule, onClose }: { rule: Rule; onClose(): void }) {
  const t = useText()
  const words = useRuleWords(useSchema())
  const [page, setPage] = useState<string>()
  const input = { projectId: useProjectId(), rule, ...pagingOf(page) }
  const found = useQuery(orpc.rules.breaches.queryOptions({ input, placeholderData: keepPreviousData }))
  return (
    <Dialog size={1000} title={t('breaches')} onClose={onClose}>
      <Text size="sm">{words.rule(rule)}</Text>
      <Loaded query={found}>
        {({ items, total }) => (
          <>
            {total === 0 && <Text size="sm">{t('noBreaches')}</Text>}
            <Stack component="ul" gap="xs" p={0} m={0} style={{ listStyle: 'none' }}>
              {items.map((breach, i) => (
                <Breach key={String(i)} rule={rule} breach={breach} />
              ))}
            </Stack>
            <Pager page={page} total={total} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Dialog>
  )
}
