import { Group, Progress, SimpleGrid, Stack, Table, Text } from '@mantine/core'
import { lazy, Suspense } from 'react'
import type { Dashboard as Figures } from '#api'
import { liveLabels } from '#core'
import { useProjectId, useSchema } from '../api/project.ts'
import { useDashboard, useUsage } from '../api/usage.ts'
import { useFormat } from '../i18n/format.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelColor } from '../ui/label-color.ts'
import { labelKinds } from '../ui/label-select.tsx'
import { TextLink } from '../ui/link.tsx'
import { Loaded, Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

const PaceChart = lazy(() => import('./pace-chart.tsx'))

function Pace({ figures: { days, remaining, forecast } }: { figures: Figures }) {
  const t = useText()
  const format = useFormat()
  const outlook = forecast
    ? t('forecast', { perDay: Number(forecast.perDay.toFixed(1)), remaining, date: format.date(forecast.finishAt) })
    : t(remaining === 0 ? 'allDone' : 'noForecast')
  const workLeft = forecast?.activeMs ? t('workLeft', { time: format.duration(forecast.activeMs / 1000) }) : ''
  return (
    <Section title={t('pace')} text={`${outlook} ${workLeft}`}>
      <Suspense>{days.some(day => day.finished > 0) && <PaceChart days={days} />}</Suspense>
    </Section>
  )
}

function People({ people }: Pick<Figures, 'people'>) {
  const t = useText()
  const format = useFormat()
  const projectId = useProjectId()
  const time = (ms: number | null) => (ms ? format.duration(ms / 1000) : '–')
  return (
    <Section title={t('people')} text={t('timeText')}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('person')}</Table.Th>
            {(['finished', 'open', 'skipped', 'perDocument', 'activeTime', 'lastActive'] as const).map(column => (
              <Table.Th key={column} ta="right">
                {t(column)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {people.map(({ annotator, finished, open, skipped, medianMs, activeMs, lastActiveAt }) => (
            <Table.Tr key={annotator.id} ta="right">
              <Table.Td ta="left">
                <TextLink
                  to="/projects/$projectId/documents"
                  params={{ projectId }}
                  search={{ annotator: annotator.id }}
                >
                  {annotator.name}
                </TextLink>
              </Table.Td>
              <Table.Td fw={620}>{format.number(finished)}</Table.Td>
              <Table.Td>{format.number(open)}</Table.Td>
              <Table.Td>{format.number(skipped)}</Table.Td>
              <Table.Td>{time(medianMs)}</Table.Td>
              <Table.Td>{time(activeMs)}</Table.Td>
              <Table.Td>{lastActiveAt ? format.ago(lastActiveAt) : '–'}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  )
}

function LabelCounts() {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const projectId = useProjectId()
  const schema = useSchema()
  const usage = useUsage()
  if (!usage?.size) return null
  const groups = labelKinds.map(kind => ({
    kind,
    counts: liveLabels(schema, kind)
      .map(({ id }) => ({ id, marks: usage.get(id)?.marks ?? 0 }))
      .sort((a, b) => b.marks - a.marks),
  }))
  return (
    <Section title={t('labels')} text={t('labelsText')}>
      <SimpleGrid cols={2} spacing="xl" verticalSpacing="lg">
        {groups
          .filter(({ counts }) => counts.length > 0)
          .map(({ kind, counts }) => (
            <Stack key={kind} gap={4}>
              <Text size="xs" c="dimmed" fw={550}>
                {common(`${kind}Labels`)}
              </Text>
              {counts.map(({ id, marks }) => (
                <TextLink
                  key={id}
                  to="/projects/$projectId/concordance"
                  params={{ projectId }}
                  search={{ label: id }}
                  c="inherit"
                  underline="never"
                >
                  <Group gap="xs" wrap="nowrap">
                    <Text span w="44%">
                      <LabelChip schema={schema} id={id} />
                    </Text>
                    <Progress
                      flex={1}
                      size="sm"
                      color={labelColor(schema, id)}
                      value={marks && (100 * marks) / counts[0]!.marks}
                      aria-hidden
                    />
                    <Text span size="sm" w={52} ta="right">
                      {format.number(marks)}
                    </Text>
                  </Group>
                </TextLink>
              ))}
            </Stack>
          ))}
      </SimpleGrid>
    </Section>
  )
}

export function Dashboard() {
  return (
    <Loaded query={useDashboard()}>
      {figures => (
        <Stack>
          <Pace figures={figures} />
          <People people={figures.people} />
          <LabelCounts />
        </Stack>
      )}
    </Loaded>
  )
}
