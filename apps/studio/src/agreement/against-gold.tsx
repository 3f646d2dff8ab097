import { Table } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { labelName } from '#core'
import { type AgreementLayer, f1, type Layer, type TypicalError } from '#metrics'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import classes from './agreement.module.css'
import { useTerms, useText } from './strings.ts'

/** The scorer's layers that match those of the report. */
const columns: readonly (readonly [Layer, AgreementLayer])[] = [
  ['entity', 'entity'],
  ['trigger', 'eventType'],
  ['attachedArgument', 'argument'],
  ['relation', 'relation'],
  ['eventRelation', 'eventRelation'],
  ['class', 'class'],
]

export function AgainstGold({ practice }: { practice: boolean }) {
  const t = useText()
  const common = useCommonText()
  const terms = useTerms()
  const format = useFormat()
  const schema = useSchema()
  const { data: scores = [] } = useQuery(
    orpc.agreement.againstGold.queryOptions({ input: { projectId: useProjectId(), practice } }),
  )
  if (scores.length === 0) return null
  const used = columns.filter(([layer]) => scores.some(score => score.tallies[layer]))

  function inWords(error: TypicalError) {
    const names = { gold: labelName(schema, error.gold ?? ''), marked: labelName(schema, error.marked ?? '') }
    const key = !error.marked
      ? 'errorMissed'
      : !error.gold
        ? 'errorExtra'
        : error.gold === error.marked
          ? 'errorPlace'
          : 'errorLabel'
    return `${t(key, names)} (${format.number(error.count)})`
  }
  return (
    <Section title={t('againstGold')} text={t('againstGoldText')}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{common('annotator')}</Table.Th>
            {[t('documentCount'), ...used.map(([, layer]) => terms.layer[layer])].map(name => (
              <Table.Th key={name} ta="end">
                {name}
              </Table.Th>
            ))}
            <Table.Th pl="xl">{t('typicalErrors')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {scores.map(({ annotator, documents, tallies, errors }) => (
            <Table.Tr key={annotator}>
              <Table.Td>{annotator}</Table.Td>
              <Table.Td className={classes.number}>{format.number(documents)}</Table.Td>
              {used.map(([layer]) => (
                <Table.Td key={layer} className={classes.number}>
                  {format.percent(tallies[layer] ? f1(tallies[layer]) : null)}
                </Table.Td>
              ))}
              <Table.Td pl="xl">{format.list(errors.slice(0, 4).map(inWords))}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  )
}
