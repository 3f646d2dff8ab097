import { Box, Button, Paper, Stack, Text } from '@mantine/core'
import { IconCircleCheck } from '@tabler/icons-react'
import type { Import, ImportReport } from '#api'
import { isLive } from '#core'
import { ProblemError } from '#messages'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Section } from '../ui/page.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useCommonText } from '../ui/strings.ts'
import { CleanUp } from './clean-up.tsx'
import classes from './import.module.css'
import { LabelFields, ReadingFields } from './option-fields.tsx'
import { Notes, Problems, Summary } from './report.tsx'
import { useText } from './strings.ts'
import { useImport } from './use-import.ts'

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
  if (report.documents + report.sets + report.newLabels.length === 0 && !report.parses)
    return (
      <Text size="sm" c="dimmed">
        {t('nothingNew')}
      </Text>
    )
  const onlyParses = report.sets + report.newLabels.length === 0
  const additions = t(onlyParses ? 'importParses' : 'importLabels')
  const whole = report.documents > 0 ? t('importNow', { count: report.documents }) : additions
  return <Button onClick={() => onConfirm(skips)}>{skips ? t('skip') : whole}</Button>
}

export function ImportJob({ importId, onLeave }: { importId: string; onLeave(): unknown }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const fileNames = useFileNames()
  const projectId = useProjectId()
  const { query, report, choices, busy, importing, refusal, choose, confirm, retry } = useImport(importId)
  const discard = useAction(() => api.imports.discard({ projectId, importId }), { onSuccess: onLeave })
  const fields = { report, choices, onChange: choose }
  return (
    <Loaded query={query}>
      {job => {
        if (job.state === 'done' && job.report) {
          return (
            <>
              <Done importId={importId} report={job.report} onLeave={onLeave} />
              <Problems report={job.report} skipped />
              <Notes report={job.report} />
            </>
          )
        }
        const failure = busy ? null : (refusal ?? (job.failure && new ProblemError(job.failure)))
        return (
          <>
            <div className={classes.columns} inert={importing}>
              <Section title={fileNames(job)} text={format.bytes(job.bytes)}>
                <ProblemAlert error={failure} />
                {report && <Problems report={report} />}
                {report && <Summary report={report} />}
                {report && <Notes report={report} />}
              </Section>
              <Stack>
                <ReadingFields {...fields} />
                <LabelFields {...fields} />
                <CleanUp {...fields} />
              </Stack>
            </div>
            <Paper withBorder shadow="md" className={classes.footer}>
              <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
                {t('discard')}
              </Button>
              <Box flex={1}>
                {busy && (
                  <ProgressLine
                    label={t(job.progress?.stage ?? 'read')}
                    done={job.progress?.done}
                    total={job.progress?.total}
                  />
                )}
              </Box>
              {failure && <Button onClick={retry}>{common('retry')}</Button>}
              {report && !busy && !failure && <ConfirmButton report={report} onConfirm={confirm} />}
            </Paper>
          </>
        )
      }}
    </Loaded>
  )
}
