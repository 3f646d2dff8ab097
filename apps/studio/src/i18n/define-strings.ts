import { createInstance } from 'i18next'
import type { Language } from '#messages'
import { currentLanguage, useLanguage } from './language.ts'

/** An English pair is the singular and the plural, chosen by the value `count`. */
type Entry = { readonly en: string | readonly [one: string, other: string]; readonly zh: string }

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never
type Names<Text> = Text extends readonly [string, infer Other] ? 'count' | Placeholders<Other> : Placeholders<Text>
type Values<Text> = [Names<Text>] extends [never] ? [] : [Record<Names<Text>, string | number>]

export type Translate<Table extends Record<string, Entry>> = <Key extends keyof Table & string>(
  key: Key,
  ...values: Values<Table[Key]['en']>
) => string

function resourcesOf(table: Record<string, Entry>, language: Language) {
  const entries = Object.entries(table).flatMap(([key, entry]) => {
    const text = entry[language]
    return typeof text === 'string'
      ? [[key, text]]
      : [
          [`${key}_one`, text[0]],
          [`${key}_other`, text[1]],
        ]
  })
  return { translation: Object.fromEntries(entries) }
}

const withSeparators = (values: Record<string, string | number>) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? value.toLocaleString('en') : value,
    ]),
  )

/**
 * Makes a feature's `useText` hook from its strings, which then load with that feature's code. The compiler checks
 * keys and `{placeholders}`. Outside React, `useText.now()` gives the same function for the current language.
 */
export function defineStrings<const Table extends Record<string, Entry>>(table: Table) {
  const i18n = createInstance()
  void i18n.init({
    initAsync: false,
    lng: 'en',
    keySeparator: false,
    nsSeparator: false,
    interpolation: { prefix: '{', suffix: '}', escapeValue: false },
    resources: { en: resourcesOf(table, 'en'), zh: resourcesOf(table, 'zh') },
  })
  const translator = (lng: Language) =>
    ((key: string, values: Record<string, string | number> = {}) =>
      i18n.t(key, { lng, count: values.count as number, replace: withSeparators(values) })) as Translate<Table>
  const translators = { en: translator('en'), zh: translator('zh') }
  const useText = () => translators[useLanguage()]
  return Object.assign(useText, { now: () => translators[currentLanguage()] })
}
