import { Text } from '@mantine/core'
import { useState } from 'react'
import { api } from '../api/client.ts'
import { useNews, useProject } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { useCommonText } from '../ui/strings.ts'
import { gridOf, setupsOf } from './grid.ts'
import { MoreSettings, PresetField, useFittingModels } from './grid-fields.tsx'
import { useModelText } from './model-strings.ts'

/** Chooses the model that the project's own runs train. */
export function ModelDialog({ onClose }: { onClose(): void }) {
  const t = useModelText()
  const common = useCommonText()
  const { id: projectId, settings } = useProject()
  const trains = (useNews()?.progress.complete ?? 0) > 0
  const [grid, setGrid] = useState(() => gridOf(settings))
  const setups = setupsOf(grid)
  const save = useAction(
    async () => {
      const { model, encoder } = setups[0]!
      await api.projects.update({ projectId, settings: { model, encoder } })
      if (trains) await api.training.start({ projectId, mode: 'full' })
    },
    { inline: true, onSuccess: onClose },
  )
  return (
    <FormDialog
      title={t('changeModel')}
      size={760}
      submit={trains ? t('saveAndTrain') : common('save')}
      disabled={setups.length !== 1}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('changeText')}</Text>
      <ChoiceCards
        label={t('model')}
        columns={2}
        choices={useFittingModels()}
        value={grid.models[0]!}
        onChange={name => setGrid({ ...grid, models: [name] })}
      />
      <PresetField grid={grid} onChange={setGrid} />
      <MoreSettings grid={grid} onChange={setGrid} note={t('oneValue')} />
    </FormDialog>
  )
}
