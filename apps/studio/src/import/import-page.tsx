import { Alert, Badge, Button, Group, Paper, Stack, Table } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useRef, useState } from 'react'
import { limits } from '#api'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { TextLink } from '../ui/link.tsx'
import { Page, Section } from '../ui/page.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useCommonText } from '../ui/strings.ts'
import { DropZone } from './drop-zone.tsx'
import { ImportJob, useFileNames } from './import-job.tsx'
import { useText } from './strings.ts'
import { totalBytes, type Upload, uploadAll } from './upload.ts'

function NewImport({ onUploaded }: { onUploaded(importId: string): unknown }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const projectId = useProjectId()
  const cancel = useRef(new AbortController())
  const [sent, setSent] = useState(0)
  const [refusal, setRefusal] = useState<string>()
  const upload = useAction(
    async (uploads: Upload[]) => {
      cancel.current = new AbortController()
      setSent(0)
      const importId = await uploadAll(projectId, uploads, { signal: cancel.current.signal, onProgress: setSent })
      await onUploaded(importId)
    },
    { inline: true },
  )

  function begin(uploads: Upload[]) {
    setRefusal(undefined)
    if (uploads.length === 0) setRefusal(t('noFiles'))
    else if (uploads.length > limits.importFiles || totalBytes(uploads) > limits.importBytes)
      setRefusal(t('tooMuch', { files: limits.importFiles, size: format.bytes(limits.importBytes) }))
    else upload.mutate(uploads)
  }

  if (upload.isPending) {
    const { length } = upload.variables
    return (
      <Paper withBorder p="lg">
        <Stack>
          <ProgressLine label={t('uploading')} done={sent} total={length > 1 ? length : undefined} />
          <Group>
            <Button variant="default" onClick={() => cancel.current.abort()}>
              {common('cancel')}
            </Button>
          </Group>
        </Stack>
      </Paper>
    )
  }
  return (
    <>
      {refusal ? (
        <Alert color="red">{refusal}</Alert>
      ) : (
        !cancel.current.signal.aborted && <ProblemAlert error={upload.error} />
      )}
      <DropZone onFiles={begin} />
    </>
  )
}

function History() {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const fileNames = useFileNames()
  const { data = [] } = useQuery(orpc.imports.list.queryOptions({ input: { projectId: useProjectId() } }))
  const jobs = data.filter(job => job.state !== 'uploading')
  if (jobs.length === 0) return null
  return (
    <Section title={t('history')}>
      <Table>
        <Table.Tbody>
          {jobs.map(job => (
            <Table.Tr key={job.id}>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>
                <TextLink from="/projects/$projectId/import" to="." search={{ job: job.id }}>
                  {fileNames(job)}
                </TextLink>
              </Table.Td>
              <Table.Td w={150}>
                {job.state === 'done' ? (
                  common('documents', { count: job.report?.documents ?? 0 })
                ) : (
                  <Badge color="gray">{t(job.state === 'running' ? 'running' : 'unfinished')}</Badge>
                )}
              </Table.Td>
              <Table.Td w={190} c="dimmed">
                {format.dateTime(job.createdAt)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  )
}

export function ImportPage() {
  const t = useText()
  const { job } = useSearch({ from: '/projects/$projectId/import' })
  const navigate = useNavigate({ from: '/projects/$projectId/import' })
  const show = (importId?: string) => navigate({ search: { job: importId } })
  return (
    <Page narrow={!job} title={t('title')} text={t('text')}>
      {job ? (
        <ImportJob key={job} importId={job} onLeave={() => show()} />
      ) : (
        <>
          <NewImport onUploaded={show} />
          <History />
        </>
      )}
    </Page>
  )
}
