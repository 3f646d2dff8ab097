import { Button, Paper, Stack, Tabs, Text } from '@mantine/core'
import { IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Experiment } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { TextLink } from '../ui/link.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Breakdown } from './breakdown.tsx'
import { Errors } from './errors.tsx'
import { AddModelsDialog } from './experiment-dialogs.tsx'
import { isUnderway, trialsIn } from './figures.ts'
import { useDesignText } from './names.ts'
import { PredictionsDialog } from './predictions-dialog.tsx'
import { Results } from './results.tsx'
import { Runs, RunsInProgress } from './runs.tsx'
import { useText } from './strings.ts'
import { useView } from './view.tsx'

const scoreTabs = [
  ['results', Results],
  ['breakdown', Breakdown],
  ['errors', Errors],
] as const

function Contents({ experiment }: { experiment: Experiment }) {
  const t = useText()
  const view = useView(experiment)
  const empty = experiment.systems.length === 0
  return (
    <>
      <RunsInProgress experiment={experiment} />
      <Paper withBorder p="lg">
        <Tabs defaultValue="results" keepMounted={false} variant="pills">
          <Tabs.List mb="md">
            {[...scoreTabs.map(([tab]) => tab), 'runs' as const].map(tab => (
              <Tabs.Tab key={tab} value={tab}>
                {t(tab)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {scoreTabs.map(([tab, Panel]) => (
            <Tabs.Panel key={tab} value={tab}>
              <Stack gap="lg">
                {view ? (
                  <Panel view={view} />
                ) : (
                  <Text size="sm" c="dimmed">
                    {t(empty ? 'noSystems' : 'noScores')}
                  </Text>
                )}
              </Stack>
            </Tabs.Panel>
          ))}
          <Tabs.Panel value="runs">
            <Runs experiment={experiment} />
          </Tabs.Panel>
        </Tabs>
      </Paper>
    </>
  )
}

export function ExperimentPage({ id: experimentId, onLeave }: { id: string; onLeave(): void }) {
  const t = useText()
  const designText = useDesignText()
  const projectId = useProjectId()
  const input = { projectId, experimentId }
  const [dialog, setDialog] = useState<'models' | 'predictions' | 'delete'>()
  const close = () => setDialog(undefined)
  const remove = useAction(() => api.lab.delete(input), { inline: true, onSuccess: onLeave })
  const query = useQuery(
    orpc.lab.get.queryOptions({
      input,
      refetchInterval: ({ state }) => !!state.data && trialsIn(state.data).some(isUnderway) && 1000,
    }),
  )
  const { data: experiment } = query
  return (
    <Page
      title={experiment?.name ?? t('title')}
      text={
        <>
          <TextLink to="/projects/$projectId/lab" params={{ projectId }} search={{}}>
            {t('all')}
          </TextLink>
          {experiment && ` · ${designText(experiment)}`}
        </>
      }
      actions={
        experiment && (
          <>
            <IconButton icon={IconTrash} label={t('delete')} onClick={() => setDialog('delete')} />
            <Button variant="default" onClick={() => setDialog('predictions')}>
              {t('importPredictions')}
            </Button>
            <Button onClick={() => setDialog('models')}>{t('addModels')}</Button>
          </>
        )
      }
    >
      <Loaded query={query}>{loaded => <Contents experiment={loaded} />}</Loaded>
      {dialog === 'models' && <AddModelsDialog experiment={experiment!} onClose={close} />}
      {dialog === 'predictions' && <PredictionsDialog experimentId={experimentId} onClose={close} />}
      {dialog === 'delete' && (
        <FormDialog
          title={t('delete')}
          submit={t('delete')}
          danger
          action={remove}
          onSubmit={remove.mutate}
          onClose={close}
        >
          <Text size="sm">{t('deleteText')}</Text>
        </FormDialog>
      )}
    </Page>
  )
}
