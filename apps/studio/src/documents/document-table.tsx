import { Badge, Group, Highlight, Table, Text } from '@mantine/core'
import { IconCheck, IconPencil, IconPlayerSkipForward } from '@tabler/icons-react'
import type { DocumentSummary } from '#api'
import { useHasRole } from '../api/project.ts'
import { PageCheckbox, RowCheckbox, type Selection } from '../ui/selection.tsx'
import { useCommonText } from '../ui/strings.ts'
import { DocumentLink } from './document-link.tsx'
import { useText } from './strings.ts'

const looks = {
  open: { color: 'brand', icon: IconPencil },
  finished: { color: 'green', icon: IconCheck },
  skipped: { color: 'gray', icon: IconPlayerSkipForward },
}

function Status({ status, name }: { status: keyof typeof looks; name?: string }) {
  const t = useText()
  const { color, icon: Icon } = looks[status]
  return (
    <Badge
      color={color}
      h={24}
      style={{ cursor: 'inherit' }}
      leftSection={<Icon size={12} />}
      title={name && t('workOf', { name, status: t(status) })}
    >
      {name ?? t(status)}
    </Badge>
  )
}

interface Props {
  documents: DocumentSummary[]
  query: string | undefined
  /** Absent for those who cannot act on documents. */
  selection: Selection | undefined
}

const marker = { background: 'rgb(250 190 20 / 0.32)', color: 'inherit', borderRadius: 3 }

const wordsOf = (query = '') => query.match(/["“][^"“”]+["”]|\S+/g)?.map(word => word.replace(/["“”]/g, '')) ?? []

export function DocumentTable({ documents, query, selection }: Props) {
  const t = useText()
  const common = useCommonText()
  const seesOthers = useHasRole('reviewer')
  return (
    <Table layout="fixed" highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          {selection && (
            <Table.Th w={36}>
              <PageCheckbox selection={selection} />
            </Table.Th>
          )}
          <Table.Th w={64}>{t('number')}</Table.Th>
          <Table.Th>{t('document')}</Table.Th>
          <Table.Th w={124}>{t('mine')}</Table.Th>
          <Table.Th w={92}>{t('finishedBy')}</Table.Th>
          {seesOthers && <Table.Th w={180}>{t('annotators')}</Table.Th>}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {documents.map(({ id, number, name, excerpt, myStatus, finished, wanted, work, ...flags }) => (
          <Table.Tr key={id}>
            {selection && (
              <Table.Td>
                <RowCheckbox selection={selection} id={id} label={t('select', { number })} />
              </Table.Td>
            )}
            <Table.Td c="dimmed">{number}</Table.Td>
            <Table.Td>
              <DocumentLink
                shown={{
                  documentId: id,
                  number,
                  owner: myStatus || finished < wanted ? undefined : work[0]?.annotator.id,
                }}
                c="inherit"
                display="block"
                truncate
              >
                <Highlight span inherit highlightStyles={marker} highlight={wordsOf(query)}>
                  {excerpt}
                </Highlight>
              </DocumentLink>
              <Text size="xs" c="dimmed" truncate>
                {[
                  ...(['excluded', 'practice', 'gold'] as const).filter(flag => flags[flag]).map(flag => t(flag)),
                  name,
                ].join(' · ')}
              </Text>
            </Table.Td>
            <Table.Td>{myStatus && <Status status={myStatus} />}</Table.Td>
            <Table.Td c={finished < wanted ? 'dimmed' : undefined}>
              {common('outOf', { done: finished, total: Math.max(wanted, finished) })}
            </Table.Td>
            {seesOthers && (
              <Table.Td>
                <Group gap={4}>
                  {work.map(({ annotator, status }) => (
                    <DocumentLink
                      key={annotator.id}
                      shown={{ documentId: id, number, owner: annotator.id }}
                      display="flex"
                      underline="never"
                    >
                      <Status status={status} name={annotator.id === 'gold' ? t('gold') : annotator.name} />
                    </DocumentLink>
                  ))}
                </Group>
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
