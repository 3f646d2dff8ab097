import { Button, Divider, Group, Select, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { skipToken, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type Experiment, type ExperimentDesign, limits, type Release } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProject, useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { type Grid, gridOf, setupsOf } from '../training/grid.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Loaded } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { DesignFields, splitsFor, usualSeeds } from './design-fields.tsx'
import { trialsIn } from './figures.ts'
import { fits, ModelFields } from './model-fields.tsx'
import { useText } from './strings.ts'

const width = 820

function ReleaseField({
  releases,
  value,
  onChange,
}: {
  releases: Release[]
  value?: string
  onChange(id: string): void
}) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const projectId = useProjectId()
  function freeName() {
    let number = releases.length + 1
    while (releases.some(({ name }) => name === `v${number}`)) number++
    return `v${number}`
  }
  const freeze = useAction(
    () => api.releases.create({ projectId, name: freeName(), ratios: '8,1,1', stratify: 'label' }),
    {
      onSuccess: release => onChange(release.id),
    },
  )
  return (
    <div>
      <Group align="flex-end" wrap="nowrap" gap="xs">
        <Select
          label={t('release')}
          flex={1}
          allowDeselect={false}
          disabled={releases.length === 0}
          data={releases.map(({ id, name, createdAt, summary }) => ({
            value: id,
            label: [name, common('documents', { count: summary.documents }), format.date(createdAt)].join(' · '),
          }))}
          value={value ?? null}
          onChange={id => onChange(id!)}
        />
        <Button
          variant={releases.length > 0 ? 'default' : 'filled'}
          loading={freeze.isPending}
          onClick={() => freeze.mutate()}
        >
          {t('freeze')}
        </Button>
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        {t('freezeText')}
      </Text>
    </div>
  )
}

interface NewProps {
  number: number
  onCreate(experiment: Experiment): void
  onClose(): void
}

export function NewExperimentDialog({ number, onCreate, onClose }: NewProps) {
  const t = useText()
  const { id: projectId, settings } = useProject()
  const [name, setName] = useInputState(t('numbered', { number }))
  const releases = useQuery(orpc.releases.list.queryOptions({ input: { projectId } }))
  const [chosen, setChosen] = useState<{ releaseId?: string; design?: ExperimentDesign }>({})
  const { releaseId = releases.data?.[0]?.id } = chosen
  const outline = useQuery(
    orpc.lab.outline.queryOptions({ input: releaseId ? { projectId, releaseId } : skipToken, staleTime: 'static' }),
  )
  const split = outline.data && splitsFor(outline.data)[0]
  const { design = split && { split, seeds: usualSeeds(split.kind) } } = chosen
  const [grid, setGrid] = useState(() => gridOf(settings))
  const setups = setupsOf(grid)
  const count = design ? setups.length * design.seeds * (design.split.kind === 'folds' ? design.split.folds : 1) : 0
  const tooMany = !fits(setups.length, count)
  const oneSided = design?.split.kind === 'source' && design.split.train.length * design.split.test.length === 0
  const create = useAction(() => api.lab.create({ projectId, name, releaseId: releaseId!, design: design!, setups }), {
    inline: true,
    onSuccess: onCreate,
  })
  return (
    <FormDialog
      title={t('create')}
      size={width}
      closeOnClickOutside={false}
      submit={grid.models.length > 0 ? t('start', { count }) : t('createEmpty')}
      disabled={!name.trim() || !design || oneSided || tooMany || (grid.models.length > 0 && count === 0)}
      action={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextInput label={t('name')} data-autofocus maxLength={limits.nameLength} value={name} onChange={setName} />
      <Loaded query={releases}>
        {all => <ReleaseField releases={all} value={releaseId} onChange={id => setChosen({ releaseId: id })} />}
      </Loaded>
      {releaseId && (
        <Loaded query={outline}>
          {loaded => (
            <DesignFields outline={loaded} design={design!} onChange={next => setChosen({ releaseId, design: next })} />
          )}
        </Loaded>
      )}
      <Divider />
      <ModelFields grid={grid} onChange={setGrid} tooMany={tooMany} />
    </FormDialog>
  )
}

export function AddModelsDialog({ experiment, onClose }: { experiment: Experiment; onClose(): void }) {
  const t = useText()
  const { id: projectId, settings } = useProject()
  const { id: experimentId, systems, design, sizes } = experiment
  const last = systems.findLast(system => system.setup)?.setup
  const [grid, setGrid] = useState<Grid>(() => ({
    ...gridOf({ ...settings, model: undefined, ...(last && { encoder: last.encoder }) }),
    ...(last && { mode: last.mode, models: [] }),
  }))
  const setups = setupsOf(grid)
  const count = setups.length * design.seeds * sizes.length
  const tooMany = !fits(
    systems.length + setups.length,
    trialsIn(experiment).filter(trial => trial.runId).length + count,
  )
  const add = useAction(() => api.lab.addModels({ projectId, experimentId, setups }), {
    inline: true,
    onSuccess: onClose,
  })
  return (
    <FormDialog
      title={t('addModels')}
      size={width}
      submit={t('start', { count })}
      disabled={count === 0 || tooMany}
      action={add}
      onSubmit={add.mutate}
      onClose={onClose}
    >
      <ModelFields grid={grid} onChange={setGrid} tooMany={tooMany} />
    </FormDialog>
  )
}
