import { Group, MultiSelect, NumberInput, Select } from '@mantine/core'
import { type ExperimentDesign, labLimits, type ReleaseOutline } from '#api'
import { hasLayer } from '#suggest'
import { useSchema } from '../api/project.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { useText } from './strings.ts'

type Split = ExperimentDesign['split']

const sizeOf = ({ parts }: ReleaseOutline, name: string) => parts.find(part => part.name === name)?.documents ?? 0

/** Trains on the largest source and tests on the next. */
function sourceSplit({ name, values: [first, second] }: ReleaseOutline['fields'][number]): Split {
  return { kind: 'source', field: name, train: [first!.name], test: [second!.name] }
}

/** One split of each kind that the release allows, the most natural first. */
export function splitsFor(outline: ReleaseOutline): Split[] {
  const { parts, fields } = outline
  const ownFolds = parts.filter(part => part.name.startsWith('fold_')).length
  const usable = ownFolds > 1 && ownFolds <= labLimits.folds
  const folds: Split = { kind: 'folds', folds: usable ? ownFolds : 5, trainOn: 'others' }
  return [
    ...(sizeOf(outline, 'train') > 0 && sizeOf(outline, 'test') > 0 ? [{ kind: 'parts' } as const] : []),
    ...(usable ? [folds, { kind: 'heldOut' } as const] : [{ kind: 'heldOut' } as const, folds]),
    ...fields.slice(0, 1).map(sourceSplit),
  ]
}

interface Props {
  outline: ReleaseOutline
  design: ExperimentDesign
  onChange(design: ExperimentDesign): void
}

function WholeNumber(props: { label: string; min: number; max: number; value: number; onChange(value: number): void }) {
  const { min, max, onChange } = props
  return (
    <NumberInput
      {...props}
      allowDecimal={false}
      onChange={value => typeof value === 'number' && value >= min && value <= max && onChange(value)}
    />
  )
}

function SplitDetails({
  outline,
  split,
  onChange,
}: {
  outline: ReleaseOutline
  split: Split
  onChange(split: Split): void
}) {
  const t = useText()
  if (split.kind === 'folds')
    return (
      <Group grow>
        <WholeNumber
          label={t('foldCount')}
          min={2}
          max={labLimits.folds}
          value={split.folds}
          onChange={folds => onChange({ ...split, folds })}
        />
        <Select
          label={t('trainOn')}
          allowDeselect={false}
          data={(['others', 'one'] as const).map(value => ({ value, label: t(value) }))}
          value={split.trainOn}
          onChange={trainOn => onChange({ ...split, trainOn: trainOn! })}
        />
      </Group>
    )
  if (split.kind !== 'source') return null
  const fieldNamed = (name: string | null) => outline.fields.find(field => field.name === name)!
  const { values } = fieldNamed(split.field)
  // A source's name may be empty, so the options go by position.
  const options = values.map(({ name, documents }, i) => ({
    value: String(i),
    label: `${name || t('noValue')} (${documents})`,
  }))
  const side = (part: 'train' | 'test', other: 'train' | 'test') => (
    <MultiSelect
      label={t(`${part}On`)}
      searchable
      data={options}
      value={split[part].map(name => String(values.findIndex(value => value.name === name)))}
      onChange={positions => {
        const names = positions.map(i => values[Number(i)]!.name)
        onChange({ ...split, [part]: names, [other]: split[other].filter(name => !names.includes(name)) })
      }}
    />
  )
  return (
    <Group grow align="flex-start">
      <Select
        label={t('field')}
        allowDeselect={false}
        data={outline.fields.map(field => field.name)}
        value={split.field}
        onChange={name => onChange(sourceSplit(fieldNamed(name)))}
      />
      {side('train', 'test')}
      {side('test', 'train')}
    </Group>
  )
}

export function DesignFields({ outline, design, onChange }: Props) {
  const t = useText()
  const schema = useSchema()
  const splits = splitsFor(outline)
  const cards = {
    parts: {
      title: t('parts'),
      text: t('partsText', { train: sizeOf(outline, 'train'), test: sizeOf(outline, 'test') }),
    },
    heldOut: { title: t('heldOut'), text: t('heldOutText') },
    folds: { title: t('folds'), text: t('foldsText') },
    source: { title: t('bySource'), text: t('bySourceText') },
  }
  const linked = (['argument', 'eventRelation'] as const).some(layer => hasLayer(schema, layer))
  const givens = [
    'nothing' as const,
    ...(hasLayer(schema, 'relation') ? ['entities' as const] : []),
    ...(linked ? ['triggers' as const] : []),
  ]
  return (
    <>
      <ChoiceCards
        label={t('split')}
        columns={2}
        choices={splits.map(({ kind }) => ({ value: kind, ...cards[kind] }))}
        value={design.split.kind}
        onChange={kind =>
          onChange({ ...design, split: splits.find(split => split.kind === kind)!, seeds: usualSeeds(kind) })
        }
      />
      <SplitDetails outline={outline} split={design.split} onChange={split => onChange({ ...design, split })} />
      <Group grow>
        <WholeNumber
          label={t('seeds')}
          min={1}
          max={labLimits.seeds}
          value={design.seeds}
          onChange={seeds => onChange({ ...design, seeds })}
        />
        <Select
          label={t('given')}
          allowDeselect={false}
          disabled={givens.length === 1}
          data={givens.map(value => ({ value, label: t(value) }))}
          value={design.given ?? 'nothing'}
          onChange={given => onChange({ ...design, given: given === 'nothing' ? undefined : given! })}
        />
      </Group>
    </>
  )
}

/** Folds give a deviation by themselves. */
export const usualSeeds = (kind: Split['kind']) => (kind === 'folds' ? 1 : 3)
