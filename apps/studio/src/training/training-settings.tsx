import { Anchor, Button, Group, Switch, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { ProblemError, problem } from '#messages'
import { api, orpc } from '../api/client.ts'
import { useProject } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useProjectUpdate } from '../api/use-project-update.ts'
import { CommitInput } from '../ui/commit-input.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { Section } from '../ui/page.tsx'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { EncoderCards, LayersInput } from './encoder-cards.tsx'
import { ModelDialog } from './model-dialog.tsx'
import { useModelName, useModelText } from './model-strings.ts'
import { useText } from './strings.ts'

function CustomEncoderDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const { id: projectId, settings } = useProject()
  const [name, setName] = useInputState(settings.encoder.name)
  const [layers, setLayers] = useState<string | number>(settings.encoder.layers ?? '')
  const save = useAction(
    () => api.projects.update({ projectId, settings: { encoder: { name, layers: Number(layers) || undefined } } }),
    { inline: true, onSuccess: onClose },
  )
  return (
    <FormDialog
      title={t('useAnother')}
      size="lg"
      submit={common('save')}
      disabled={!name.trim()}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('customText')}</Text>
      <TextInput label={t('nameOrFolder')} data-autofocus value={name} onChange={setName} />
      <LayersInput value={layers} onChange={setLayers} />
    </FormDialog>
  )
}

function MirrorField() {
  const t = useText()
  const common = useCommonText()
  const { data } = useQuery(orpc.settings.get.queryOptions())
  const save = useAction((hubMirror: string | null) => api.settings.update({ hubMirror }), {
    onSuccess: () => notifyDone(common('saved')),
  })
  function commit(address: string) {
    if (address && !/^https?:\/\/\S+$/.test(address)) notifyProblem(new ProblemError(problem('encoder.badMirror')))
    else save.mutate(address || null)
  }
  return (
    <CommitInput
      label={t('mirror')}
      description={t('mirrorText')}
      placeholder="https://"
      value={(save.isPending ? save.variables : data?.hubMirror) ?? ''}
      onCommit={commit}
    />
  )
}

function ModelField() {
  const t = useModelText()
  const { model = { name: 'joint' } } = useProject().settings
  const [changing, setChanging] = useState(false)
  return (
    <Group justify="space-between" wrap="nowrap">
      <div>
        <Text size="sm" fw={550}>
          {t('model')}
        </Text>
        <Text size="sm">{useModelName()(model)}</Text>
      </div>
      <Button size="xs" variant="default" flex="none" onClick={() => setChanging(true)}>
        {t('changeModel')}
      </Button>
      {changing && <ModelDialog onClose={() => setChanging(false)} />}
    </Group>
  )
}

export function TrainingSettings() {
  const t = useText()
  const { admin } = useUser()
  const { project, update } = useProjectUpdate()
  const [customising, setCustomising] = useState(false)
  return (
    <Section title={t('training')}>
      <Switch
        label={t('autoTrain')}
        checked={project.settings.autoTrain}
        onChange={event => update({ settings: { autoTrain: event.target.checked } })}
      />
      <ModelField />
      <div>
        <EncoderCards
          language={project.language}
          value={project.settings.encoder}
          onChange={encoder => update({ settings: { encoder } })}
        />
        <Anchor component="button" size="sm" mt="xs" onClick={() => setCustomising(true)}>
          {t('useAnother')}
        </Anchor>
      </div>
      {admin && <MirrorField />}
      {customising && <CustomEncoderDialog onClose={() => setCustomising(false)} />}
    </Section>
  )
}
