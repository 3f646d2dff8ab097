import { Alert, Button, Group, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { Label } from '#core'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useUsage } from '../api/usage.ts'
import { useAction } from '../api/use-action.ts'
import { ButtonLink, TextLink } from '../ui/link.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

// What a label, and a change to it, means for the work that is already done.

export function UsageLink({ label }: { label: Label }) {
  const common = useCommonText()
  const projectId = useProjectId()
  const usage = useUsage()?.get(label.id)
  if (!usage) return null
  return (
    <TextLink to="/projects/$projectId/concordance" params={{ projectId }} search={{ label: label.id }}>
      {common('annotations', { count: usage.marks })}
    </TextLink>
  )
}

export function Affected({ label }: { label: Label }) {
  const t = useText()
  const common = useCommonText()
  const all = useUsage()
  const usage = all?.get(label.id)
  if (!all) return null
  return (
    <Text size="sm" fw={550}>
      {usage
        ? t('affects', {
            annotations: common('annotations', { count: usage.marks }),
            documents: common('documents', { count: usage.documents }),
          })
        : t('affectsNone')}
    </Text>
  )
}

export function Unfit({ label }: { label: Label }) {
  const t = useText()
  const count = useUsage()?.get(label.id)?.unfit
  return !!count && <Alert color="yellow">{t('unfit', { count })}</Alert>
}

export function Recheck({ label }: { label: Label }) {
  const t = useText()
  const projectId = useProjectId()
  const selection = { unknownLabel: label.id }
  const count = useQuery(orpc.documents.list.queryOptions({ input: { projectId, ...selection, limit: 1 } })).data?.total
  const recheck = useAction(() => api.documents.bulk({ projectId, selection, action: { kind: 'recheck' } }), {
    onSuccess: ({ changed }) => notifyDone(changed > 0 ? t('rechecking', { count: changed }) : t('noRecheck')),
  })
  if (!count) return null
  return (
    <Alert color="gray" role="note" title={t('recheckTitle', { count })}>
      {t('recheckText')}
      <Group gap="xs" mt="xs">
        <Button size="xs" loading={recheck.isPending} onClick={() => recheck.mutate()}>
          {t('recheck')}
        </Button>
        <ButtonLink
          to="/projects/$projectId/documents"
          params={{ projectId }}
          search={selection}
          size="xs"
          variant="default"
        >
          {t('seeThem')}
        </ButtonLink>
      </Group>
    </Alert>
  )
}
