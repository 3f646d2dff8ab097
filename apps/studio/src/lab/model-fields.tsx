import { Alert, Button, Checkbox, Group, MultiSelect, Select, SimpleGrid, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { labLimits } from '#api'
import { models } from '#suggest'
import { orpc } from '../api/client.ts'
import { useProject } from '../api/project.ts'
import { encoderKey, LayersInput, useEncoderName } from '../training/encoder-cards.tsx'
import { type GridProps, MoreSettings, PresetField, useFittingModels } from '../training/grid-fields.tsx'
import { useModelText } from '../training/model-strings.ts'
import { useText } from './strings.ts'

function EncoderFields({ grid, onChange }: GridProps) {
  const t = useModelText()
  const nameOf = useEncoderName()
  const { language, settings } = useProject()
  const listed = useQuery(orpc.settings.catalogue.queryOptions()).data?.encoders ?? []
  const choices = [settings.encoder, ...listed.filter(each => each.language === language), ...grid.encoders]
  const known = new Map(choices.map(({ name, layers }) => [encoderKey({ name, layers }), { name, layers }]))
  const [name, setName] = useState('')
  const [layers, setLayers] = useState<string | number>('')
  const choose = (keys: readonly string[]) =>
    onChange({ ...grid, encoders: [...new Set(keys)].map(key => known.get(key)!) })
  function add() {
    const encoder = { name: name.trim(), layers: Number(layers) || undefined }
    known.set(encoderKey(encoder), encoder)
    choose([...grid.encoders, encoder].map(encoderKey))
    setName('')
  }
  return (
    <>
      <MultiSelect
        label={t('encoders')}
        data={Array.from(known, ([value, encoder]) => ({ value, label: nameOf(encoder) }))}
        value={grid.encoders.map(encoderKey)}
        onChange={keys => keys.length > 0 && choose(keys)}
      />
      <Group align="flex-end" wrap="nowrap" gap="xs">
        <TextInput
          label={t('otherEncoder')}
          flex={1}
          value={name}
          onChange={event => setName(event.currentTarget.value)}
        />
        <LayersInput value={layers} onChange={setLayers} />
        <Button variant="default" disabled={!name.trim()} onClick={add}>
          {t('add')}
        </Button>
      </Group>
    </>
  )
}

/** Whether an experiment can have this many systems and runs. */
export const fits = (systems: number, runs: number) => systems <= labLimits.systems && runs <= labLimits.runs

export function ModelFields({ tooMany, ...props }: GridProps & { tooMany: boolean }) {
  const t = useModelText()
  const lab = useText()
  const { grid, onChange } = props
  const choices = useFittingModels()
  return (
    <>
      <Checkbox.Group
        label={t('models')}
        value={[...grid.models]}
        onChange={names =>
          onChange({ ...grid, models: choices.map(({ value }) => value).filter(name => names.includes(name)) })
        }
      >
        <SimpleGrid cols={2} verticalSpacing="xs" mt={6}>
          {choices.map(({ value, title, text }) => (
            <Checkbox key={value} value={value} label={title} description={text} />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      {grid.models.some(name => models[name].ablations.length > 0) && (
        <Checkbox
          label={t('ablations')}
          checked={grid.ablations}
          onChange={event => onChange({ ...grid, ablations: event.currentTarget.checked })}
        />
      )}
      <PresetField {...props} />
      <MoreSettings {...props} note={t('severalValues')}>
        <Select
          label={t('tuning')}
          allowDeselect={false}
          data={[
            { value: 'full', label: t('tuned') },
            { value: 'quick', label: t('frozen') },
          ]}
          value={grid.mode}
          onChange={mode => onChange({ ...grid, mode: mode! })}
        />
        <EncoderFields {...props} />
      </MoreSettings>
      {tooMany && <Alert color="yellow">{lab('tooMany', { systems: labLimits.systems, runs: labLimits.runs })}</Alert>}
    </>
  )
}
