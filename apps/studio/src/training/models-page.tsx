import { Anchor, Button, Menu, Paper, Table, Text } from '@mantine/core'
import { IconChevronDown, IconSparkles } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Checkpoint, Run } from '#api'
import { meanF1 } from '#metrics'
import { api } from '../api/client.ts'
import { isActive, useHasRole, useNews, useProjectId } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { RunDetails, RunState } from './run-details.tsx'
import { ScoreTable } from './score-table.tsx'
import { useText } from './strings.ts'
import { TrainingSettings } from './training-settings.tsx'
import { Workers } from './workers.tsx'

function TrainButton({ onStart }: { onStart(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const start = useAction((mode: Run['mode']) => api.training.start({ projectId, mode }), { onSuccess: onStart })
  return (
    <Menu position="bottom-end" width={280} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button loading={start.isPending} rightSection={<IconChevronDown size={16} />}>
          {t('trainNow')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(['quick', 'full'] as const).map(mode => (
          <Menu.Item key={mode} onClick={() => start.mutate(mode)}>
            {t(mode)}
            <Text size="xs" c="dimmed">
              {t(`${mode}Text`)}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

function CurrentModel({ checkpoint: { runNumber, createdAt, manifest } }: { checkpoint: Checkpoint }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const documents = common('documents', { count: manifest.trainedOn.length })
  return (
    <Section
      title={t('inUse', { number: runNumber })}
      text={t('inUseText', { when: format.ago(createdAt), documents, encoder: manifest.base.name })}
    >
      {manifest.scores && <ScoreTable scores={manifest.scores.layers} />}
      <Text size="xs" c="dimmed">
        {manifest.scores ? t('scoredOn', { count: manifest.scores.documents }) : t('noScores')}
      </Text>
    </Section>
  )
}

function NoModel() {
  const t = useText()
  return (
    <Paper withBorder>
      <EmptyState icon={IconSparkles} title={t('noneTitle')} text={t('noneText')}>
        <ButtonLink to="/projects/$projectId/label" params={{ projectId: useProjectId() }} variant="default">
          {useCommonText()('startAnnotating')}
        </ButtonLink>
      </EmptyState>
    </Paper>
  )
}

function RunList({ runs, shown, onShow }: { runs: Run[]; shown: Run; onShow(id: string): void }) {
  const t = useText()
  const format = useFormat()
  return (
    <Section title={t('runs')}>
      <Table.ScrollContainer minWidth={600} maxHeight={320} type="native">
        <Table stickyHeader>
          <Table.Thead>
            <Table.Tr>
              {(['runColumn', 'state', 'mode', 'trainedOn', 'meanF1', 'took', 'started'] as const).map(column => (
                <Table.Th key={column}>{t(column)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {runs.map(run => (
              <Table.Tr key={run.id}>
                <Table.Td>
                  <Anchor
                    component="button"
                    inherit
                    aria-current={run.id === shown.id}
                    fw={run.id === shown.id ? 620 : undefined}
                    onClick={() => onShow(run.id)}
                  >
                    {t('run', { number: run.number })}
                  </Anchor>
                </Table.Td>
                <Table.Td>
                  <RunState run={run} />
                </Table.Td>
                <Table.Td>{t(run.mode)}</Table.Td>
                <Table.Td>{run.trainDocuments === null ? '–' : format.number(run.trainDocuments)}</Table.Td>
                <Table.Td>{format.percent(run.scores && meanF1(run.scores.candidate))}</Table.Td>
                <Table.Td>
                  {run.startedAt && run.endedAt ? format.duration((run.endedAt - run.startedAt) / 1000) : '–'}
                </Table.Td>
                <Table.Td>{format.dateTime(run.startedAt ?? run.createdAt)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Section>
  )
}

export function ModelsPage() {
  const t = useText()
  const projectId = useProjectId()
  const manages = useHasRole('manager')
  const { admin } = useUser()
  const news = useNews()
  const [chosen, setChosen] = useState<string>()
  const training = useQuery({
    queryKey: ['training', projectId, news?.run?.id, news?.run?.state, news?.checkpointId],
    queryFn: () => Promise.all([api.training.checkpoint({ projectId }), api.training.runs({ projectId })]),
    refetchInterval: ({ state }) => !!state.data?.[1].some(isActive) && 1000,
    placeholderData: keepPreviousData,
  })
  return (
    <Page
      narrow
      title={t('title')}
      text={t('text')}
      actions={manages && <TrainButton onStart={() => setChosen(undefined)} />}
    >
      <Loaded query={training}>
        {([checkpoint, runs]) => {
          const shown = runs.find(run => run.id === chosen) ?? runs.find(run => run.state === 'running') ?? runs[0]
          return (
            <>
              {checkpoint && <CurrentModel checkpoint={checkpoint} />}
              {!checkpoint && !shown && <NoModel />}
              {shown && <RunDetails run={shown} withScores={shown.number !== checkpoint?.runNumber} />}
              {shown && runs.length > 1 && <RunList runs={runs} shown={shown} onShow={setChosen} />}
              {manages && <TrainingSettings />}
              {admin && <Workers />}
            </>
          )
        }}
      </Loaded>
    </Page>
  )
}
