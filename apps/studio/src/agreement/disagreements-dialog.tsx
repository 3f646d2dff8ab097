import { Badge, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Inputs } from '#api'
import { labelName } from '#core'
import type { AgreementLayer, Disagreement, DisagreementFilter } from '#metrics'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { Dialog } from '../ui/dialog.tsx'
import { TextLink } from '../ui/link.tsx'
import { Loaded } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { Excerpt, MarkedLine } from './excerpt.tsx'
import { useTerms, useText } from './strings.ts'

function Case({ document, kind, annotators, sides, excerpt }: Disagreement) {
  const t = useText()
  const projectId = useProjectId()
  return (
    <Paper component="li" withBorder p="sm">
      <Group justify="space-between" mb={4} fz="sm">
        <Badge variant="default">{useTerms().kind[kind]}</Badge>
        <TextLink to="/projects/$projectId/adjudication" params={{ projectId }} search={{ document }}>
          {t('adjudicate')}
        </TextLink>
      </Group>
      <SimpleGrid cols={2}>
        {sides.map((side, i) => (
          <div key={annotators[i]}>
            <Group gap="xs" mih={26}>
              <Text size="sm" c="dimmed">
                {annotators[i]}
              </Text>
              {side ? <MarkedLine {...side} /> : <Text size="sm">{t('unmarked')}</Text>}
            </Group>
            <Excerpt {...excerpt} marked={side} />
          </div>
        ))}
      </SimpleGrid>
    </Paper>
  )
}

interface Props {
  layer: AgreementLayer
  filter: DisagreementFilter
  practice: boolean
  onClose(): void
}

export function DisagreementsDialog({ layer, filter, practice, onClose }: Props) {
  const t = useText()
  const terms = useTerms()
  const schema = useSchema()
  const [page, setPage] = useState<string>()
  const input = {
    projectId: useProjectId(),
    practice,
    ...filter,
    layer,
    ...pagingOf(page),
  } as Inputs['agreement']['disagreements']
  const found = useQuery(orpc.agreement.disagreements.queryOptions({ input, placeholderData: keepPreviousData }))
  const labels = filter.cell ?? (filter.label ? [filter.label] : [])
  const subject = (filter.annotators ?? labels.map(label => (label ? labelName(schema, label) : t('unmarked')))).join(
    ' / ',
  )
  return (
    <Dialog
      size={1000}
      title={[t('disagreements'), terms.layer[layer], subject].filter(Boolean).join(' · ')}
      onClose={onClose}
    >
      <Loaded query={found}>
        {({ items, total }) => (
          <>
            {total === 0 && <Text size="sm">{t('noDisagreements')}</Text>}
            <Stack component="ul" gap="xs" p={0} m={0} style={{ listStyle: 'none' }}>
              {items.map(item => (
                <Case
                  key={JSON.stringify([item.document, item.annotators, item.sides.map(side => side?.mark)])}
                  {...item}
                />
              ))}
            </Stack>
            <Pager page={page} total={total} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Dialog>
  )
}
