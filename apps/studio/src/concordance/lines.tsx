import { Table, Text } from '@mantine/core'
import type { ConcordanceLine } from '#api'
import { useSchema } from '../api/project.ts'
import { DocumentLink } from '../documents/document-link.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelStyle } from '../ui/label-color.ts'
import { PageCheckbox, RowCheckbox, type Selection } from '../ui/selection.tsx'
import { useCommonText } from '../ui/strings.ts'
import classes from './concordance.module.css'
import { useText } from './strings.ts'

/** Only a line with an annotation has one. */
export const lineId = ({ documentId, mark }: ConcordanceLine) =>
  mark && JSON.stringify([documentId, mark.annotator.id, mark.id])

const oneLine = (text: string) => text.replace(/\s+/g, ' ')

function Line({ line, selection }: { line: ConcordanceLine; selection: Selection }) {
  const t = useText()
  const common = useCommonText()
  const schema = useSchema()
  const { documentId, documentNumber: number, before, text, after, mark } = line
  const isGold = mark?.annotator.id === 'gold'
  return (
    <Table.Tr>
      <Table.Td>
        {mark?.changeable && (
          <RowCheckbox selection={selection} id={lineId(line)!} label={t('select', { text, number })} />
        )}
      </Table.Td>
      <Table.Td>
        <DocumentLink
          shown={{ documentId, number, owner: mark?.annotator.id, mark: mark?.id }}
          aria-label={t('open', { number })}
        >
          {number}
        </DocumentLink>
      </Table.Td>
      <Table.Td>
        <div className={classes.context} dir="auto" style={mark ? labelStyle(schema, mark.label) : undefined}>
          <span>{oneLine(before)}</span>
          <mark title={text}>{oneLine(text)}</mark>
          <span>{oneLine(after)}</span>
        </div>
      </Table.Td>
      <Table.Td>
        <Text size="xs" c="dimmed" truncate title={mark?.linked ?? undefined}>
          {mark ? <LabelChip schema={schema} id={mark.label} /> : t('unlabelled')} {mark?.linked}
        </Text>
      </Table.Td>
      <Table.Td>
        <Text size="xs" c="dimmed" truncate>
          {isGold ? common('gold') : mark?.annotator.name}
        </Text>
      </Table.Td>
    </Table.Tr>
  )
}

export function Lines({ lines, selection }: { lines: ConcordanceLine[]; selection: Selection }) {
  const t = useText()
  return (
    <Table layout="fixed" highlightOnHover verticalSpacing={5}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={36}>
            <PageCheckbox selection={selection} />
          </Table.Th>
          <Table.Th w={60}>{t('number')}</Table.Th>
          <Table.Th>{t('context')}</Table.Th>
          <Table.Th w={200}>{useCommonText()('label')}</Table.Th>
          <Table.Th w={110}>{t('by')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {lines.map((line, place) => (
          <Line key={lineId(line) ?? place} line={line} selection={selection} />
        ))}
      </Table.Tbody>
    </Table>
  )
}
