import { Alert, Badge, Group, Input, SimpleGrid, Table } from '@mantine/core'
import type { ImportReport } from '#api'
import type { Problem } from '#messages'
import { useFormat } from '../i18n/format.ts'
import { Figure } from '../ui/page.tsx'
import { ProblemText } from '../ui/problems.tsx'
import { Sample } from './sample.tsx'
import { useText } from './strings.ts'

const namesShown = 40

function Names({ label, names }: { label: string; names: string[] }) {
  if (names.length === 0) return null
  return (
    <Input.Wrapper label={label} labelElement="div">
      <Group gap={4}>
        {[...new Set(names)].slice(0, namesShown).map(name => (
          <Badge key={name} color="gray">
            {name}
          </Badge>
        ))}
        {names.length > namesShown && `+${names.length - namesShown}`}
      </Group>
    </Input.Wrapper>
  )
}

export function Summary({ report }: { report: ImportReport }) {
  const t = useText()
  const format = useFormat()
  return (
    <>
      <SimpleGrid cols={3}>
        <Figure label={t('newDocuments')} value={format.number(report.documents)} />
        {report.marks > 0 && <Figure label={t('annotations')} value={format.number(report.marks)} />}
        {report.parses ? <Figure label={t('parses')} value={format.number(report.parses)} /> : null}
        {report.duplicates > 0 && (
          <Figure label={t('duplicates')} value={format.number(report.duplicates)} note={t('duplicatesNote')} />
        )}
      </SimpleGrid>
      <Sample report={report} />
      <Names label={t('newLabels')} names={report.newLabels} />
      <Names label={t('annotators')} names={report.annotators} />
    </>
  )
}

function ProblemTable({ problems }: { problems: Problem[] }) {
  const t = useText()
  return (
    <Table.ScrollContainer minWidth={400} maxHeight={220} type="native" tabIndex={0} mt="xs">
      <Table fz="xs" verticalSpacing={4} c="var(--mantine-color-text)" bg="var(--mantine-color-body)" stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('file')}</Table.Th>
            <Table.Th>{t('line')}</Table.Th>
            <Table.Th>{t('cause')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {problems.map(({ file, line, ...problem }, place) => (
            <Table.Tr key={place}>
              <Table.Td w="30%" style={{ overflowWrap: 'anywhere' }}>
                {file}
              </Table.Td>
              <Table.Td>{line}</Table.Td>
              <Table.Td>
                <ProblemText problem={problem} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  )
}

export function Notes({ report: { notes, noteCount: count } }: { report: ImportReport }) {
  const t = useText()
  if (count === 0) return null
  return (
    <Alert color="gray" role="note" title={t('notesTitle', { count })}>
      {notes.length < count && t('listedOnly', { count: notes.length })}
      <ProblemTable problems={notes} />
    </Alert>
  )
}

export function Problems({
  report: { problems, problemCount: count },
  skipped,
}: {
  report: ImportReport
  skipped?: boolean
}) {
  const t = useText()
  if (count === 0) return null
  return (
    <Alert color={skipped ? 'gray' : 'red'} title={t(skipped ? 'skippedTitle' : 'problemsTitle', { count })}>
      {!skipped && t('problemsText')} {problems.length < count && t('listedOnly', { count: problems.length })}
      <ProblemTable problems={problems} />
    </Alert>
  )
}
