import { Anchor, Checkbox, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { hasLayer, modelNames, modelSettings, models } from '#suggest'
import { useSchema } from '../api/project.ts'
import { useLanguage } from '../i18n/language.ts'
import { appliesTo, type Grid, type NumericSetting, numericSettings, valuesOf } from './grid.ts'
import { useModelText } from './model-strings.ts'

export interface GridProps {
  grid: Grid
  onChange(grid: Grid): void
}

/** The models that have something to learn from the project's labels. */
export function useFittingModels() {
  const schema = useSchema()
  const language = useLanguage()
  return modelNames
    .filter(name => name === 'joint' || models[name].covers.some(layer => hasLayer(schema, layer)))
    .map(name => ({ value: name, title: models[name].title, text: models[name].about[language] }))
}

export function PresetField({ grid, onChange }: GridProps) {
  const t = useModelText()
  const encoders = [...new Set(grid.models.flatMap(name => models[name].preset?.encoder.name ?? []))]
  if (encoders.length === 0) return null
  return (
    <Checkbox
      label={t('preset')}
      description={t('presetText', { encoders: encoders.join(', ') })}
      checked={grid.preset}
      onChange={event => onChange({ ...grid, preset: event.currentTarget.checked })}
    />
  )
}

function Switches({ grid, onChange }: GridProps) {
  const t = useModelText()
  const language = useLanguage()
  const toggle = (part: string, on: boolean) =>
    onChange({ ...grid, without: on ? grid.without.filter(each => each !== part) : [...grid.without, part] })
  return grid.models
    .map(name => models[name])
    .filter(({ switches }) => Object.keys(switches).length > 0)
    .map(({ title, switches }) => (
      <div key={title}>
        <Text size="sm" fw={550} mb={6}>
          {t('parts', { model: title })}
        </Text>
        <Group gap="8px 24px">
          {Object.entries(switches).map(([part, words]) => (
            <Checkbox
              key={part}
              label={words[language]}
              checked={!grid.without.includes(part)}
              onChange={event => toggle(part, event.currentTarget.checked)}
            />
          ))}
        </Group>
      </div>
    ))
}

function NumberField({ grid, onChange, setting }: GridProps & { setting: NumericSetting }) {
  const t = useModelText()
  const { minValue, maxValue } = modelSettings.shape[setting].unwrap()
  const range = { least: String(minValue), most: String(maxValue) }
  const allowed = t(setting === 'rate' ? 'aboveZero' : setting === 'width' ? 'inSteps' : 'between', range)
  const [only, ...others] = grid.models
  const ofPaper = grid.preset && only && others.length === 0 ? models[only].preset?.settings[setting] : undefined
  return (
    <TextInput
      label={t(setting)}
      placeholder={String(ofPaper ?? t('usual'))}
      value={grid.values[setting] ?? ''}
      error={!valuesOf(grid, setting) && allowed}
      onChange={event => onChange({ ...grid, values: { ...grid.values, [setting]: event.currentTarget.value } })}
    />
  )
}

/** Switches and numbers, folded away until they are asked for or in use. `children` come after them. */
export function MoreSettings({ note, children, ...props }: GridProps & { note: string; children?: ReactNode }) {
  const t = useModelText()
  const { grid } = props
  const [open, setOpen] = useState(grid.without.length + Object.keys(grid.values).length > 0)
  if (!open)
    return (
      <Anchor component="button" type="button" size="sm" ta="start" onClick={() => setOpen(true)}>
        {t('more')}
      </Anchor>
    )
  return (
    <Stack>
      <Switches {...props} />
      <div>
        <SimpleGrid cols={3} verticalSpacing="xs">
          {numericSettings
            .filter(setting => grid.models.some(name => appliesTo(setting, name)))
            .map(setting => (
              <NumberField key={setting} setting={setting} {...props} />
            ))}
        </SimpleGrid>
        <Text size="xs" c="dimmed" mt={6}>
          {note}
        </Text>
      </div>
      {children}
    </Stack>
  )
}
