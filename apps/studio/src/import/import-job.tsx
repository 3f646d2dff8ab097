import { Button, Group, Paper, Text } from '@mantine/core'
import { useSessionStorage } from '@mantine/hooks'
import { IconCircleCheck } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { Import, ImportReport } from '#api'
import { isLive } from '#core'
import { ProblemError } from '#messages'
import { api, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Section } from '../ui/page.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useCommonText } from '../ui/strings.ts'
import { type Choices, OptionFields } from './option-fields.tsx'
import { Notes, Problems, Summary } from './report.tsx'
import { useText } from './strings.ts'

export function useFileNames() {
  const t = useText()
  return ({ firstFile, files }: Import) =>
    files > 1 ? t('andMore', { file: firstFile ?? '', count: files - 1 }) : (firstFile ?? '')
}

function Done({ importId, report, onLeave }: { importId: string; report: ImportReport; onLeave(): void }) {
  const t = useText()
  const common = useCommonText()
  const params = { projectId: useProjectId() }
  const ready = useSchema().labels.some(isLive) || report.newLabels.length > 0
  return (
    <Paper withBorder>
      <EmptyState
        icon={IconCircleCheck}
        title={t('doneTitle', { count: report.documents })}
        text={t(ready ? 'doneReady' : 'doneLabels')}
      >
        <ButtonLink to={ready ? '/projects/$projectId/label' : '/projects/$projectId/schema'} params={params}>
          {ready ? common('startAnnotating') : t('defineLabels')}
        </ButtonLink>
        <ButtonLink
          to="/projects/$projectId/documents"
          params={params}
          search={report.documents > 0 ? { importId } : {}}
          variant="default"
        >
          {t('seeDocuments')}
        </ButtonLink>
        <Button variant="default" onClick={onLeave}>
          {t('importMore')}
        </Button>
      </EmptyState>
    </Paper>
  )
}

function ConfirmButton({ report, onConfirm }: { report: ImportReport; onConfirm(skipBroken: boolean): void }) {
  const t = useText()
  const skips = report.problemCount > 0
  if (report.documents + report.sets + report.newLabels.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {t('nothingNew')}
      </Text>
    )
  const whole = report.documents > 0 ? t('importNow', { count: report.documents }) : t('importLabels')
  return <Button onClick={() => onConfirm(skips)}>{skips ? t('skip') : whole}</Button>
}

/** An uploaded import: its preview, which each change of options repeats, and then the import itself. */
export function ImportJob({ importId, onLeave }: { importId: string; onLeave(): unknown }) {
  const t = useText()
  const format = useFormat()
  const fileNames = useFileNames()
  const input = { projectId: useProjectId(), importId }
  const [choices, setChoices] = useSessionStorage<Choices>({ key: `spanloop.import.1.${importId}`, defaultValue: {} })
  const query = useQuery(
    orpc.imports.get.queryOptions({ input, refetchInterval: ({ state }) => state.data?.state === 'running' && 300 }),
  )
  const start = useAction((options: Choices & { preview?: boolean; skipBroken?: boolean }) =>
    api.imports.start({ ...input, ...options }),
  )
  const discard = useAction(() => api.imports.discard(input), { onSuccess: onLeave })

  function choose(changes: Choices) {
    const next = { ...choices, ...changes }
    setChoices(next)
    start.mutate({ ...next, preview: true })
  }

  return (
    <Loaded query={query}>
      {job => {
        const { state, report, progress, failure } = job
        if (state === 'done' && report) {
          return (
            <>
              <Done importId={importId} report={report} onLeave={onLeave} />
              <Problems report={report} skipped />
            </>
          )
        }
        const busy = state === 'running' || start.isPending
        return (
          <Section title={fileNames(job)} text={format.bytes(job.bytes)}>
            {busy ? (
              <ProgressLine label={t(progress?.stage ?? 'read')} done={progress?.done} total={progress?.total} />
            ) : (
              <>
                <ProblemAlert error={failure && new ProblemError(failure)} />
                {report && <Summary report={report} />}
                {report && <Problems report={report} />}
                <OptionFields report={report} choices={choices} onChange={choose} />
                {report && <Notes report={report} />}
              </>
            )}
            <Group
              justify="space-between"
              pos="sticky"
              bottom={0}
              py="sm"
              mb="calc(-1 * var(--mantine-spacing-sm))"
              bg="var(--mantine-color-body)"
              style={{ zIndex: 4, borderTop: '1px solid var(--hairline)' }}
            >
              <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
                {t('discard')}
              </Button>
              {report && !busy && (
                <ConfirmButton report={report} onConfirm={skipBroken => start.mutate({ ...choices, skipBroken })} />
              )}
            </Group>
          </Section>
        )
      }}
    </Loaded>
  )
}
