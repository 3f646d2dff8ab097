import { Anchor, Button, Menu, Paper, Text } from '@mantine/core'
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
import { DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { AdoptionDialog } from './adoption-dialog.tsx'
import { DownloadCheckpoint, UseCheckpoint } from './checkpoint-actions.tsx'
import { useModelName, useModelText } from './model-strings.ts'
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

function CurrentModel({ checkpoint }: { checkpoint: Checkpoint }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const { id, runNumber, createdAt, chosen, origin, manifest } = checkpoint
  const documents = common('documents', { count: manifest.trainedOn.length })
  const facts = { when: format.ago(createdAt), documents, encoder: manifest.base.name }
  const model = useModelName()({ name: manifest.model, settings: manifest.settings })
  return (
    <Section
      title={t('inUse', { number: runNumber })}
      text={`${model} · ${origin === null ? t('inUseText', facts) : t('cameFrom', { origin, ...facts })}`}
      actions={useHasRole('manager') && <DownloadCheckpoint runId={id} />}
    >
      {chosen && <Text size="sm">{t('chosenText')}</Text>}
      {manifest.scores && <ScoreTable scores={manifest.scores.layers} />}
      <Text size="xs" c="dimmed">
        {manifest.scores
          ? t('scoredOn', { count: manifest.scores.documents })
          : t(origin === null ? 'noScores' : 'notScoredHere')}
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
  const words = useModelText()
  const format = useFormat()
  const nameOf = useModelName()
  const link = ({ id, number }: Run) => (
    <Anchor
      component="button"
      inherit
      aria-current={id === shown.id}
      fw={id === shown.id ? 620 : undefined}
      onClick={() => onShow(id)}
    >
      {t('run', { number })}
    </Anchor>
  )
  const took = ({ startedAt, endedAt }: Run) =>
    startedAt && endedAt ? format.duration((endedAt - startedAt) / 1000) : '–'
  return (
    <Paper withBorder p="lg" style={{ whiteSpace: 'nowrap' }}>
      <DataTable
        title={t('runs')}
        note={<span style={{ whiteSpace: 'normal' }}>{t('runsText')}</span>}
        rows={runs}
        nameColumns={4}
        maxHeight={320}
        columns={[
          { title: t('runColumn'), value: run => run.number, cell: link },
          { title: t('state'), value: run => t(run.state), cell: run => <RunState run={run} /> },
          { title: words('model'), value: run => nameOf({ name: run.model.name }) },
          { title: t('mode'), value: run => t(run.origin === null ? run.mode : 'broughtIn') },
          { title: t('trainedOn'), value: run => run.trainDocuments ?? '–' },
          { title: t('meanF1'), value: run => format.percent(run.scores && meanF1(run.scores.candidate)) },
          { title: t('took'), value: took },
          { title: t('started'), value: run => format.dateTime(run.startedAt ?? run.createdAt) },
        ]}
      />
    </Paper>
  )
}

export function ModelsPage() {
  const t = useText()
  const projectId = useProjectId()
  const manages = useHasRole('manager')
  const { admin } = useUser()
  const news = useNews()
  const [chosen, setChosen] = useState<string>()
  const [adopting, setAdopting] = useState(false)
  const nameOf = useModelName()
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
      actions={
        manages && (
          <>
            <Button variant="default" onClick={() => setAdopting(true)}>
              {t('adopt')}
            </Button>
            <TrainButton onStart={() => setChosen(undefined)} />
          </>
        )
      }
    >
      <Loaded query={training}>
        {([checkpoint, runs]) => {
          const shown = runs.find(run => run.id === chosen) ?? runs.find(run => run.state === 'running') ?? runs[0]
          const inUse = shown?.id === checkpoint?.id
          return (
            <>
              {checkpoint && <CurrentModel checkpoint={checkpoint} />}
              {!checkpoint && !shown && <NoModel />}
              {shown && (
                <RunDetails
                  run={shown}
                  model={nameOf(shown.model, shown.mode === 'quick' ? [] : undefined)}
                  withScores={!inUse}
                  actions={
                    manages &&
                    shown.hasCheckpoint &&
                    !inUse && (
                      <>
                        <DownloadCheckpoint runId={shown.id} />
                        <UseCheckpoint run={shown} />
                      </>
                    )
                  }
                />
              )}
              {shown && runs.length > 1 && <RunList runs={runs} shown={shown} onShow={setChosen} />}
              {manages && <TrainingSettings />}
              {admin && <Workers />}
            </>
          )
        }}
      </Loaded>
      {adopting && <AdoptionDialog onClose={() => setAdopting(false)} />}
    </Page>
  )
}
