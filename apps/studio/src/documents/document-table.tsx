import { Badge, Group, Table, Text } from '@mantine/core'
import { IconCheck, IconPencil, IconPlayerSkipForward } from '@tabler/icons-react'
import type { DocumentSummary } from '#api'
import { useHasRole, useProjectId } from '../api/project.ts'
import { TextLink } from '../ui/link.tsx'
import { useCommonText } from '../ui/strings.ts'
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
    <Badge color={color} leftSection={<Icon size={12} />} title={name && t('workOf', { name, status: t(status) })}>
      {name ?? t(status)}
    </Badge>
  )
}

export function DocumentTable({ documents }: { documents: DocumentSummary[] }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const seesOthers = useHasRole('reviewer')
  return (
    <Table layout="fixed" highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={64}>{t('number')}</Table.Th>
          <Table.Th>{t('document')}</Table.Th>
          <Table.Th w={124}>{t('mine')}</Table.Th>
          <Table.Th w={92}>{t('finishedBy')}</Table.Th>
          {seesOthers && <Table.Th w={180}>{t('annotators')}</Table.Th>}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {documents.map(({ id, number, name, excerpt, myStatus, finished, wanted, work }) => (
          <Table.Tr key={id}>
            <Table.Td c="dimmed">{number}</Table.Td>
            <Table.Td>
              <TextLink
                to="/projects/$projectId/label"
                params={{ projectId }}
                search={{ document: id }}
                c="inherit"
                dir="auto"
                display="block"
                truncate
              >
                {excerpt}
              </TextLink>
              <Text size="xs" c="dimmed" truncate>
                {name}
              </Text>
            </Table.Td>
            <Table.Td>{myStatus && <Status status={myStatus} />}</Table.Td>
            <Table.Td c={finished < wanted ? 'dimmed' : undefined}>
              {common('outOf', { done: finished, total: wanted })}
            </Table.Td>
            {seesOthers && (
              <Table.Td>
                <Group gap={4}>
                  {work.map(({ annotator, status }) => (
                    <Status key={annotator.id} status={status} name={annotator.name} />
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
