import { Select, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Outputs } from '#api'
import { api, orpc } from '../api/client.ts'
import { useNews, useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { useText } from './strings.ts'

export function RunDialog({ unlabelled, predicted, onClose }: Outputs['predictions']['count'] & { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const inUse = useNews()?.checkpointId
  const runs = useQuery(orpc.training.runs.queryOptions({ input: { projectId } })).data ?? []
  const [runId, setRunId] = useState<string>()
  const [which, setWhich] = useState<'onlyNew' | 'again'>('onlyNew')
  const counts = { onlyNew: unlabelled - predicted, again: unlabelled }
  const start = useAction(() => api.predictions.start({ projectId, runId, replace: which === 'again' }), {
    inline: true,
    onSuccess: onClose,
  })
  return (
    <FormDialog
      title={t('runTitle')}
      submit={t('start')}
      disabled={counts[which] === 0}
      action={start}
      onSubmit={start.mutate}
      onClose={onClose}
    >
      <Select
        label={t('model')}
        value={runId ?? inUse}
        onChange={chosen => setRunId(chosen ?? undefined)}
        data={runs
          .filter(run => run.hasCheckpoint)
          .map(({ id, number }) => ({ value: id, label: t(id === inUse ? 'modelInUse' : 'modelNumber', { number }) }))}
      />
      <ChoiceCards
        label={t('which')}
        value={which}
        onChange={setWhich}
        choices={(predicted > 0 ? (['onlyNew', 'again'] as const) : (['onlyNew'] as const)).map(value => ({
          value,
          title: t(value, { count: counts[value] }),
          text: predicted > 0 && t(`${value}Text`),
        }))}
      />
      <Text size="sm" c="dimmed">
        {t('background')}
      </Text>
    </FormDialog>
  )
}
