import { Badge, Button, Group, Paper, Text } from '@mantine/core'
import { IconFlask } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { getRouteApi } from '@tanstack/react-router'
import { useState } from 'react'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { TextLink } from '../ui/link.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { NewExperimentDialog } from './experiment-dialogs.tsx'
import { ExperimentPage } from './experiment-page.tsx'
import { useDesignText } from './names.ts'
import { useText } from './strings.ts'

const route = getRouteApi('/projects/$projectId/lab')

function ExperimentList({ onOpen }: { onOpen(id: string): void }) {
  const t = useText()
  const format = useFormat()
  const designText = useDesignText()
  const projectId = useProjectId()
  const [creating, setCreating] = useState(false)
  const experiments = useQuery(
    orpc.lab.list.queryOptions({
      input: { projectId },
      refetchInterval: ({ state }) => !!state.data?.some(experiment => experiment.active > 0) && 3000,
    }),
  )
  return (
    <Page
      title={t('title')}
      text={t('text')}
      actions={<Button onClick={() => setCreating(true)}>{t('create')}</Button>}
    >
      <Loaded query={experiments}>
        {all =>
          all.length === 0 ? (
            <Paper withBorder>
              <EmptyState icon={IconFlask} title={t('noneTitle')} text={t('noneText')} />
            </Paper>
          ) : (
            all.map(experiment => (
              <Paper key={experiment.id} withBorder px="lg" py="md">
                <Group justify="space-between" wrap="nowrap">
                  <TextLink
                    to="/projects/$projectId/lab"
                    params={{ projectId }}
                    search={{ experiment: experiment.id }}
                    fw={620}
                    truncate
                  >
                    {experiment.name}
                  </TextLink>
                  <Group gap="sm" flex="none">
                    {experiment.active > 0 && <Badge>{t('runsLeft', { count: experiment.active })}</Badge>}
                    <Text size="sm" c="dimmed">
                      {t('systemCount', { count: experiment.systems })} · {format.date(experiment.createdAt)}
                    </Text>
                  </Group>
                </Group>
                <Text size="sm" c="dimmed">
                  {designText(experiment)}
                </Text>
              </Paper>
            ))
          )
        }
      </Loaded>
      {creating && (
        <NewExperimentDialog
          number={(experiments.data?.length ?? 0) + 1}
          onCreate={({ id }) => onOpen(id)}
          onClose={() => setCreating(false)}
        />
      )}
    </Page>
  )
}

export function LabPage() {
  const { experiment } = route.useSearch()
  const navigate = route.useNavigate()
  const open = (id?: string) => navigate({ to: '.', search: { experiment: id } })
  return experiment ? (
    <ExperimentPage key={experiment} id={experiment} onLeave={() => open()} />
  ) : (
    <ExperimentList onOpen={open} />
  )
}
