import { f1, LAYERS, type Layer, type LayerTallies, precision, recall, type Tally } from '#metrics'
import { useFormat } from '../i18n/format.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { useText } from './strings.ts'

export function ScoreTable({ scores, previous }: { scores: LayerTallies; previous?: LayerTallies | null }) {
  const t = useText()
  const format = useFormat()
  const share = (title: string, measure: (tally: Tally) => number | null, of = scores): Column<Layer> => ({
    title,
    value: layer => format.percent(of[layer] ? measure(of[layer]) : null),
  })
  return (
    <DataTable
      title={t('scores')}
      rows={LAYERS.filter(layer => scores[layer] && f1(scores[layer]) !== null)}
      columns={[
        { title: t('what'), value: layer => t(layer) },
        share(t('precision'), precision),
        share(t('recall'), recall),
        share('F1', f1),
        ...(previous ? [share(t('previous'), f1, previous)] : []),
        { title: t('support'), value: layer => scores[layer]!.hits + scores[layer]!.missed },
      ]}
    />
  )
}
