import { ActionIcon, Alert, Button, Group, Menu, Paper, Stack, Text } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { lazy, Suspense, useState } from 'react'
import { checkpointAddress, type Experiment, type Trial } from '#api'
import { f1, meanOf } from '#metrics'
import { api } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { RunProgress } from '../training/run-details.tsx'
import { useText as useTrainingText } from '../training/strings.ts'
import { UseDialog } from '../training/use-dialog.tsx'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { notifyDone, ProblemText } from '../ui/problems.tsx'
import { isUnderway, layersOf, points, trialsIn } from './figures.ts'
import { type NamedSystem, useNamedSystems } from './names.ts'
import { SplitsLink } from './predictions-dialog.tsx'
import { useText } from './strings.ts'

const LossChart = lazy(() => import('../training/loss-chart.tsx'))

type NamedTrial = Trial & { readonly title: string }

const namedTrials = (systems: readonly NamedSystem[]): NamedTrial[] =>
  systems.flatMap(({ title, trials }) => trials.map(trial => ({ ...trial, title })))

/** Shown for as long as any run is missing. */
export function RunsInProgress({ experiment }: { experiment: Experiment }) {
  const t = useText()
  const input = { projectId: useProjectId(), experimentId: experiment.id }
  const stop = useAction(() => api.lab.cancel(input))
  const resume = useAction(() => api.lab.resume(input))
  const models = useNamedSystems(experiment).filter(system => system.setup)
  const trials = namedTrials(models)
  const folds = experiment.sizes.length
  const total = models.length * experiment.design.seeds * folds
  const done = trials.filter(trial => trial.scores).length
  if (done === total) return null
  const underway = trials.filter(isUnderway)
  const running = underway.filter(trial => trial.state === 'running')
  const failures = new Map(trials.flatMap(({ title, failure }) => (failure ? [[title, failure] as const] : [])))
  return (
    <Paper withBorder px="lg" py="md">
      <Stack gap="sm">
        <Group gap="xs">
          <Text size="sm" fw={620} flex={1}>
            {t('finishedOf', { done, total })}
          </Text>
          {done + underway.length < total && (
            <Button size="xs" variant="default" loading={resume.isPending} onClick={() => resume.mutate()}>
              {t('resume')}
            </Button>
          )}
          {underway.length > 0 && (
            <Button size="xs" variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
              {t('stopAll')}
            </Button>
          )}
        </Group>
        {running.map(trial => (
          <div key={trial.runId}>
            <Text size="xs" c="dimmed">
              {[
                trial.title,
                t('seedNumber', { seed: trial.seed! }),
                folds > 1 && t('foldNumber', { fold: trial.fold + 1 }),
              ]
                .filter(Boolean)
                .join(' · ')}
            </Text>
            <RunProgress run={trial} />
          </div>
        ))}
        {running.length === 0 && underway[0] && <RunProgress run={underway[0]} />}
        {Array.from(failures, ([title, failure]) => (
          <Alert key={title} color="red" title={title}>
            <ProblemText problem={failure} />
          </Alert>
        ))}
      </Stack>
    </Paper>
  )
}

function SystemMenu({ experiment, system }: { experiment: Experiment; system: NamedSystem }) {
  const t = useText()
  const training = useTrainingText()
  const projectId = useProjectId()
  const input = { projectId, experimentId: experiment.id, systemId: system.id }
  const [dialog, setDialog] = useState<'use' | 'remove'>()
  const close = () => setDialog(undefined)
  const stop = useAction(() => api.lab.cancel(input))
  const remove = useAction(() => api.lab.removeSystem(input), { inline: true, onSuccess: close })
  const kept = system.trials.find(trial => trial.hasCheckpoint)?.runId
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={t('actions', { name: system.title })}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {system.setup && <Menu.Item onClick={() => setDialog('use')}>{training('use')}</Menu.Item>}
          {kept && (
            <Menu.Item component="a" href={checkpointAddress(projectId, kept)} download>
              {training('downloadModel')}
            </Menu.Item>
          )}
          {system.trials.some(isUnderway) && <Menu.Item onClick={() => stop.mutate()}>{training('stop')}</Menu.Item>}
          <Menu.Item color="red" onClick={() => setDialog('remove')}>
            {t('remove')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === 'use' && (
        <UseDialog
          name={system.title}
          text={t(kept && experiment.design.split.kind === 'heldOut' ? 'useAtOnce' : 'useRetrained')}
          onUse={autoTrain => api.lab.use({ ...input, autoTrain }).then(({ outcome }) => notifyDone(t(outcome)))}
          onClose={close}
        />
      )}
      {dialog === 'remove' && (
        <FormDialog
          title={system.title}
          submit={t('remove')}
          danger
          action={remove}
          onSubmit={remove.mutate}
          onClose={close}
        >
          <Text size="sm">{t('removeText')}</Text>
        </FormDialog>
      )}
    </>
  )
}

function LossCurves({ experiment, systems }: { experiment: Experiment; systems: readonly NamedSystem[] }) {
  const input = { projectId: useProjectId(), experimentId: experiment.id }
  const firsts = trialsIn(experiment).filter(({ fold, seed }) => fold === 0 && seed === 1)
  const { data = [] } = useQuery({
    queryKey: ['losses', input, firsts.map(trial => trial.state).join()],
    queryFn: () => api.lab.losses(input),
    refetchInterval: firsts.some(trial => trial.state === 'running') && 2000,
    placeholderData: keepPreviousData,
  })
  const curves = systems.flatMap(({ id, title: label, color }) => {
    const losses = data.find(({ systemId }) => systemId === id)?.losses ?? []
    return losses.length > 1 ? { label, color, losses } : []
  })
  return <Suspense>{curves.length > 0 && <LossChart curves={curves} height={260} />}</Suspense>
}

export function Runs({ experiment }: { experiment: Experiment }) {
  const t = useText()
  const training = useTrainingText()
  const format = useFormat()
  const systems = useNamedSystems(experiment)
  const took = (seconds: number | null) => (seconds === null ? '–' : format.duration(seconds))
  const folds: Column<NamedTrial>[] =
    experiment.sizes.length > 1 ? [{ title: t('fold'), value: trial => trial.fold + 1 }] : []
  const scores = layersOf(experiment).map(
    (layer): Column<NamedTrial> => ({
      title: training(layer),
      value: ({ scores }) => points(scores?.classification[layer] && f1(scores.classification[layer])),
    }),
  )
  return (
    <Stack gap="lg">
      <DataTable
        title={t('systems')}
        rows={systems}
        nameColumns={2}
        columns={[
          { title: t('system'), value: system => system.title },
          { title: t('setup'), value: system => system.description },
          { title: t('finished'), value: ({ trials }) => trials.filter(trial => trial.scores).length },
          { title: t('eachRun'), value: ({ trials }) => took(meanOf(trials.map(trial => trial.seconds))) },
          { title: t('more'), cell: system => <SystemMenu key={system.id} experiment={experiment} system={system} /> },
        ]}
      />
      <LossCurves experiment={experiment} systems={systems} />
      <DataTable
        title={t('everyRun')}
        note={t('everyRunText')}
        rows={namedTrials(systems)}
        nameColumns={2}
        maxHeight={420}
        columns={[
          { title: t('system'), value: trial => trial.title },
          { title: training('state'), value: ({ state }) => (state === 'finished' ? t(state) : training(state)) },
          { title: t('seed'), value: trial => trial.seed ?? '–' },
          ...folds,
          ...scores,
          { title: training('took'), value: trial => took(trial.seconds) },
        ]}
      />
      <SplitsLink experimentId={experiment.id} />
    </Stack>
  )
}
