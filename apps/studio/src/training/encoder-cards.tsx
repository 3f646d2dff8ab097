import { NumberInput, type NumberInputProps } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { EncoderChoice, TextLanguage } from '#api'
import { orpc } from '../api/client.ts'
import { useFormat } from '../i18n/format.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { useText } from './strings.ts'

export function useEncoderName() {
  const t = useText()
  return ({ name, layers }: EncoderChoice) => (layers ? t('firstLayers', { name, layers }) : name)
}

export const encoderKey = ({ name, layers }: EncoderChoice) => `${name}:${layers}`

export function LayersInput(props: Pick<NumberInputProps, 'value' | 'onChange'>) {
  const t = useText()
  return (
    <NumberInput
      label={t('layers')}
      placeholder={t('allLayers')}
      w={160}
      min={1}
      max={100}
      allowDecimal={false}
      hideControls
      {...props}
    />
  )
}

interface Props {
  language: TextLanguage
  /** The language's default if absent. */
  value: EncoderChoice | undefined
  onChange(value: EncoderChoice): void
}

export function EncoderCards({ language, value, onChange }: Props) {
  const t = useText()
  const format = useFormat()
  const nameOf = useEncoderName()
  const { data } = useQuery(orpc.settings.catalogue.queryOptions())
  const listed = data?.encoders.filter(encoder => encoder.language === language) ?? []
  const chosen = value ?? listed.find(encoder => encoder.default)
  if (!data || !chosen) return null

  const choices = listed.map(encoder => {
    const tier = encoder.default ? 'standard' : 'larger'
    return {
      value: encoderKey(encoder),
      title: t(tier, { size: format.bytes(encoder.downloadBytes) }),
      text: (
        <>
          {t(`${tier}Text`)}
          <br />
          {nameOf(encoder)}
        </>
      ),
    }
  })
  const custom = choices.some(choice => choice.value === encoderKey(chosen))
    ? []
    : [{ value: encoderKey(chosen), title: t('custom'), text: nameOf(chosen) }]
  function choose(key: string) {
    const encoder = listed.find(each => encoderKey(each) === key)
    if (encoder) onChange({ name: encoder.name, layers: encoder.layers })
  }
  return (
    <ChoiceCards
      label={t('encoder')}
      columns={2}
      choices={[...choices, ...custom]}
      value={encoderKey(chosen)}
      onChange={choose}
    />
  )
}
