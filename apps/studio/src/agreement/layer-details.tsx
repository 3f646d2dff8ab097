import { Box, Button, Group, Text, Title, UnstyledButton } from '@mantine/core'
import { groupBy } from '#core'
import type { DisagreementFilter, LayerAgreement, Measure } from '#metrics'
import { useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { type FigureRow, FigureTable } from './figure-table.tsx'
import { ConfusionMatrix, HeatMap } from './matrices.tsx'
import { useTerms, useText } from './strings.ts'

interface Props {
  layer: LayerAgreement
  measures: readonly Measure[]
  onOpen(filter: DisagreementFilter): void
}

export function LayerDetails({ layer, measures, onOpen }: Props) {
  const t = useText()
  const common = useCommonText()
  const terms = useTerms()
  const format = useFormat()
  const schema = useSchema()
  const { figures } = layer
  const { unit, misses, items } = figures.cohen!
  const reasons = [...groupBy(measures, measure => figures[measure]?.reason)].flatMap(([reason, all]) =>
    reason
      ? t('undefinedBecause', {
          measures: format.list(all.map(measure => terms.measure[measure])),
          reason: terms.reason[reason],
        })
      : [],
  )

  const labels = layer.labels.map(
    ({ label, figures }): FigureRow => ({
      key: label,
      figures,
      name: (
        <UnstyledButton title={t('allDisagreements')} onClick={() => onOpen({ label })}>
          <LabelChip schema={schema} id={label} />
        </UnstyledButton>
      ),
    }),
  )
  const subsets = (['withoutSuggestions', 'withSuggestions'] as const).flatMap((key): FigureRow | [] => {
    const subset = layer.withSuggestions && layer[key]
    return subset
      ? { key, figures: subset.figures, name: `${terms[key]} · ${common('documents', { count: subset.documents })}` }
      : []
  })
  const periods = layer.periods.map(
    ({ from, to, figures }, i): FigureRow => ({
      key: String(i),
      figures,
      name: `${format.dateTime(from)} – ${format.dateTime(to)}`,
    }),
  )
  const tables = [
    { title: t('bySuggestions'), heading: terms.heading.suggestions, rows: subsets },
    { title: t('byLabel'), heading: terms.heading.labels, rows: labels },
    { title: t('overTime'), heading: terms.heading.periods, rows: periods },
  ].filter(table => table.rows.length > 0)

  return (
    <Section
      title={terms.layer[layer.layer]}
      text={t('unitText', { unit: terms.unit[unit], misses: terms.misses[misses], items, marks: figures.f1!.items })}
      actions={
        <Button variant="default" onClick={() => onOpen({})}>
          {t('allDisagreements')}
        </Button>
      }
    >
      {reasons.length > 0 && <Text size="sm">{reasons.join(' ')}</Text>}
      <Group align="flex-start" gap={40}>
        <HeatMap layer={layer} onOpen={onOpen} />
        {layer.confusion.length > 0 && <ConfusionMatrix layer={layer} onOpen={onOpen} />}
      </Group>
      {tables.map(({ title, ...table }) => (
        <Box key={title}>
          <Title order={3}>{title}</Title>
          <FigureTable {...table} measures={measures} />
        </Box>
      ))}
    </Section>
  )
}
