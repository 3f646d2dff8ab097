import { Anchor, Group, Pill, Stack } from '@mantine/core'
import { useRef, useState } from 'react'
import { labelName } from '#core'
import { ERROR_KINDS, ERROR_WORDING, type ErrorKind } from '#metrics'
import { useFormat } from '../i18n/format.ts'
import { useLanguage } from '../i18n/language.ts'
import { useText as useTrainingText } from '../training/strings.ts'
import { DataTable } from '../ui/data-table.tsx'
import { Loaded } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { type Cell, ConfusionMatrix } from './confusion.tsx'
import { ErrorList } from './error-list.tsx'
import { useText } from './strings.ts'
import { LayerPicker, Picker, SeedPicker, SystemPicker, useAnalysis, type View } from './view.tsx'

export function Errors({ view }: { view: View }) {
  const t = useText()
  const common = useCommonText()
  const training = useTrainingText()
  const format = useFormat()
  const language = useLanguage()
  const { layer, system, seed } = view
  const report = useAnalysis(view)
  const [chosen, setChosen] = useState<{ kind?: ErrorKind; cell?: Cell; layer?: string }>({})
  const { kind } = chosen
  const cell = chosen.layer === layer ? chosen.cell : undefined
  const list = useRef<HTMLDivElement>(null)
  function show(filter: typeof chosen) {
    setChosen({ ...filter, layer })
    list.current?.scrollIntoView({ block: 'start', behavior: 'smooth' })
  }
  const kindName = (each: ErrorKind) => ERROR_WORDING[each].name[language]
  return (
    <>
      <Group>
        <LayerPicker view={view} />
        <SystemPicker view={view} label={t('system')} />
        <SeedPicker view={view} />
      </Group>
      <Loaded query={report}>
        {({ schema, systems }) => {
          const analysisOf = (id: string) => systems.find(each => each.id === id)?.analysis
          const countOf = (id: string, each: ErrorKind) => analysisOf(id)?.errors[layer]?.[each] ?? 0
          const cells = analysisOf(system.id)?.confusion[layer]
          const [gold, predicted] = (cell ?? []).map(label => (label === null ? t('none') : labelName(schema, label)))
          const rules = ERROR_KINDS.map(each =>
            t('defined', { name: kindName(each), rule: ERROR_WORDING[each].rule[language] }),
          )
          return (
            <>
              <DataTable
                title={`${t('errorKinds')} · ${training(layer)}`}
                note={[view.ruleOf('classification'), ...rules].join(' ')}
                rows={view.systems.filter(({ id }) => analysisOf(id))}
                columns={[
                  { title: t('system'), value: row => row.title },
                  ...ERROR_KINDS.map(each => ({
                    title: kindName(each),
                    value: ({ id }: typeof system) => countOf(id, each),
                    cell: ({ id }: typeof system) => (
                      <Anchor
                        component="button"
                        inherit
                        onClick={() => {
                          view.choose({ systemId: id })
                          show({ kind: each })
                        }}
                      >
                        {format.number(countOf(id, each))}
                      </Anchor>
                    ),
                  })),
                ]}
              />
              {cells && (
                <ConfusionMatrix
                  title={`${t('confusion')} · ${system.title} · ${training(layer)}`}
                  schema={schema}
                  cells={cells}
                  onChoose={next => show({ cell: next })}
                />
              )}
              <Stack ref={list} gap="xs" mih={360}>
                <Group align="flex-end">
                  <Picker<ErrorKind | 'any'>
                    label={t('kind')}
                    value={kind ?? 'any'}
                    options={[['any', t('anyKind')], ...ERROR_KINDS.map(each => [each, kindName(each)] as const)]}
                    onChange={next => setChosen({ ...chosen, kind: next === 'any' ? undefined : next })}
                  />
                  {cell && (
                    <Pill
                      size="md"
                      withRemoveButton
                      removeButtonProps={{ 'aria-label': common('close'), 'aria-hidden': false, tabIndex: 0 }}
                      onRemove={() => setChosen({ kind })}
                    >
                      {t('cell', { gold: gold!, predicted: predicted! })}
                    </Pill>
                  )}
                </Group>
                <ErrorList
                  key={JSON.stringify([system.id, layer, seed, kind, cell])}
                  view={view}
                  schema={schema}
                  kind={kind}
                  cell={cell}
                />
              </Stack>
            </>
          )
        }}
      </Loaded>
    </>
  )
}
