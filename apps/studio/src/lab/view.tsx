/** What the tabs of an experiment look at, which stays the same from one tab to the next. */
import { Select, type SelectProps } from '@mantine/core'
import { useSetState } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import type { Experiment, Outputs } from '#api'
import { type Layer, MATCHING_RULES, TASKS, type Task } from '#metrics'
import { api } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useLanguage } from '../i18n/language.ts'
import { useText as useTrainingText } from '../training/strings.ts'
import { layersOf, offered, trialsIn } from './figures.ts'
import { useNamedSystems } from './names.ts'
import { useText } from './strings.ts'

interface Choices {
  readonly layer?: Layer
  readonly task?: Task
  readonly systemId?: string
  readonly seed?: number | 'all'
  readonly field?: string
}

/** Undefined until something has been scored. */
export function useView(experiment: Experiment) {
  const [choices, choose] = useSetState<Choices>({})
  const systems = useNamedSystems(experiment).filter(system => system.trials.some(trial => trial.scores))
  const language = useLanguage()
  const layers = layersOf(experiment)
  const layer = offered(choices.layer, layers)
  if (!layer) return undefined
  const task = layer === 'class' ? 'classification' : offered(choices.task, TASKS)!
  const seeds = [...new Set(trialsIn(experiment).flatMap(({ seed, scores }) => (scores && seed !== null ? seed : [])))]
  return {
    experiment,
    systems,
    system: systems.find(({ id }) => id === choices.systemId) ?? systems[0]!,
    layers,
    layer,
    task,
    seeds: seeds.sort((a, b) => a - b),
    seed: choices.seed === 'all' ? undefined : offered(choices.seed, seeds),
    field: choices.field,
    ruleOf: (matching: Task) => MATCHING_RULES[layer][matching][language],
    choose,
  }
}

export type View = NonNullable<ReturnType<typeof useView>>

/** Changes whenever a run has been scored, and with it whatever the server works out from the predictions. */
export const scoredRuns = ({ systems }: View) =>
  systems.map(({ id, trials }) => [id, trials.filter(trial => trial.scores).length]).join()

export function useAnalysis(view: View) {
  const input = { projectId: useProjectId(), experimentId: view.experiment.id, seed: view.seed, field: view.field }
  const subject = JSON.stringify(input)
  return useQuery<Outputs['lab']['analysis']>({
    queryKey: ['analysis', subject, scoredRuns(view)],
    queryFn: ({ signal }) => api.lab.analysis(input, { signal }),
    // The tables stay while a new run is added to them, but never under another seed's or field's name.
    placeholderData: (previous, query) => (query?.queryKey[1] === subject ? previous : undefined),
    staleTime: 'static',
  })
}

interface PickProps<Value> extends Pick<SelectProps, 'w'> {
  label: string
  value: Value
  options: readonly (readonly [value: Value, label: string])[]
  onChange(value: Value): void
}

/** Is left out when there is nothing to choose. */
export function Picker<Value extends string | number>({ value, options, onChange, w = 190, label }: PickProps<Value>) {
  if (options.length < 2) return null
  return (
    <Select
      label={label}
      w={w}
      size="xs"
      allowDeselect={false}
      data={options.map(([each, text]) => ({ value: String(each), label: text }))}
      value={String(value)}
      onChange={chosen => onChange(options.find(([each]) => String(each) === chosen)![0])}
    />
  )
}

export function LayerPicker({ view: { layer, layers, choose } }: { view: View }) {
  const nameOf = useTrainingText()
  const options = layers.map(each => [each, nameOf(each)] as const)
  return (
    <Picker label={useText()('layer')} w={230} value={layer} options={options} onChange={layer => choose({ layer })} />
  )
}

export function TaskPicker({ view: { layer, task, choose } }: { view: View }) {
  const t = useText()
  const options = layer === 'class' ? [] : TASKS.map(each => [each, t(each)] as const)
  return <Picker label={t('task')} w={140} value={task} options={options} onChange={task => choose({ task })} />
}

export function SystemPicker({ view: { system, systems, choose }, label }: { view: View; label: string }) {
  const options = systems.map(({ id, title }) => [id, title] as const)
  return (
    <Picker label={label} w={300} value={system.id} options={options} onChange={systemId => choose({ systemId })} />
  )
}

export function SeedPicker({ view: { seed, seeds, choose } }: { view: View }) {
  const t = useText()
  if (seeds.length < 2) return null
  return (
    <Picker<number | 'all'>
      label={t('seed')}
      w={130}
      value={seed ?? 'all'}
      options={[...seeds.map(each => [each, String(each)] as const), ['all', t('allSeeds')]]}
      onChange={seed => choose({ seed })}
    />
  )
}
