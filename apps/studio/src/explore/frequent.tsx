import { Anchor, Group, Text } from '@mantine/core'
import { useState } from 'react'
import type { ExploreScope, Frequent } from '#api'
import { labelName } from '#core'
import { useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { DataTable } from '../ui/data-table.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelColor } from '../ui/label-color.ts'
import { useCommonText } from '../ui/strings.ts'
import { Bars } from './bars.tsx'
import { EvidenceDialog, type Question } from './evidence-dialog.tsx'
import { useText } from './strings.ts'

const inTable = 8
const inChart = 15

function Words({ name, onClick }: { name: string; onClick(): void }) {
  return (
    <Anchor component="button" inherit ta="start" onClick={onClick}>
      <bdi>{name}</bdi>
    </Anchor>
  )
}

function LabelDialog({ row, ask, onClose }: { row: Frequent; ask(name: string): void; onClose(): void }) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const label = labelName(schema, row.label)
  const title = t('topOf', { label })
  return (
    <Dialog size="lg" title={label} onClose={onClose}>
      <Bars
        title={title}
        lying
        rows={row.top.slice(0, inChart).map(({ name, count }) => ({ name, figures: count }))}
        series={[{ label: t('mentions'), color: labelColor(schema, row.label), value: count => count }]}
      />
      <DataTable
        title={title}
        rows={row.top}
        columns={[
          {
            title: t('words'),
            value: ({ name }) => name,
            cell: ({ name }) => <Words name={name} onClick={() => ask(name)} />,
          },
          { title: t('mentions'), value: ({ count }) => count },
          { title: t('share'), value: ({ count }) => format.percent(count / row.total) },
        ]}
      />
    </Dialog>
  )
}

interface Props {
  kind: 'event' | 'role' | 'entity'
  rows: readonly Frequent[]
  scope: ExploreScope
  /** The event type in which fillers were counted. */
  event?: string
}

/** The most frequent words of each label of one kind. */
export function FrequentTable({ kind, rows, scope, event }: Props) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const schema = useSchema()
  const [question, setQuestion] = useState<Question>()
  const [opened, setOpened] = useState<string>()
  const detailed = rows.find(row => row.label === opened)
  function ask(label: string, name: string) {
    const subject = kind === 'role' ? { link: label, from: { label: event }, to: { name } } : { node: { label, name } }
    setOpened(undefined)
    setQuestion({ title: `${labelName(schema, label)} · ${name}`, subject, name })
  }
  const commonest = ({ label, top }: Frequent) => (
    <Group gap="2px 14px">
      {top.slice(0, inTable).map(({ name, count }) => (
        <span key={name}>
          <Words name={name} onClick={() => ask(label, name)} />{' '}
          <Text span size="xs" c="dimmed">
            {format.number(count)}
          </Text>
        </span>
      ))}
      <Anchor
        component="button"
        size="xs"
        c="dimmed"
        aria-label={t('topOf', { label: labelName(schema, label) })}
        onClick={() => setOpened(label)}
      >
        {t('more')}…
      </Anchor>
    </Group>
  )
  return (
    <>
      <DataTable
        title={t(`${kind}Frequent`)}
        note={kind === 'role' && event && labelName(schema, event)}
        rows={rows}
        nameColumns={2}
        maxHeight={560}
        columns={[
          {
            title: common('label'),
            value: ({ label }) => labelName(schema, label),
            cell: ({ label }) => <LabelChip schema={schema} id={label} />,
          },
          {
            title: t('commonest'),
            value: ({ top }) =>
              top
                .slice(0, inTable)
                .map(({ name, count }) => `${name} (${count})`)
                .join(', '),
            cell: commonest,
          },
          { title: t('distinct'), value: row => row.distinct },
          { title: t('mentions'), value: row => row.total },
        ]}
      />
      {detailed && (
        <LabelDialog row={detailed} ask={name => ask(detailed.label, name)} onClose={() => setOpened(undefined)} />
      )}
      {question && <EvidenceDialog scope={scope} question={question} onClose={() => setQuestion(undefined)} />}
    </>
  )
}
