import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { limits, type Webhook, type WebhookEvent } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { Section } from '../ui/page.tsx'
import { PrivateAddresses } from '../ui/private-addresses.tsx'
import { notifyDone, ProblemText } from '../ui/problems.tsx'
import { SecretDialog } from '../ui/secret-dialog.tsx'
import { useText } from './strings.ts'

const allEvents: WebhookEvent[] = ['document.finished', 'checkpoint.published']

function NewWebhookDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const [url, setUrl] = useInputState('')
  const [events, setEvents] = useState(allEvents)
  const create = useAction(() => api.webhooks.create({ projectId, url, events }), { inline: true })
  if (create.data)
    return (
      <SecretDialog
        title={t('addWebhook')}
        text={t('secretText')}
        label={t('secret')}
        value={create.data.secret}
        onClose={onClose}
      />
    )
  return (
    <FormDialog
      title={t('addWebhook')}
      submit={t('addWebhook')}
      disabled={!url || events.length === 0}
      action={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextInput type="url" label={t('address')} placeholder="https://" data-autofocus value={url} onChange={setUrl} />
      <Checkbox.Group label={t('when')} value={events} onChange={setEvents}>
        {allEvents.map(event => (
          <Checkbox key={event} mt="xs" value={event} label={t(event)} />
        ))}
      </Checkbox.Group>
    </FormDialog>
  )
}

function WebhookRow({ webhook: { id, url, events, waiting, deliveredAt, failure } }: { webhook: Webhook }) {
  const t = useText()
  const format = useFormat()
  const target = { projectId: useProjectId(), webhookId: id }
  const test = useAction(() => api.webhooks.test(target), { onSuccess: () => notifyDone(t('arrived')) })
  const remove = useAction(() => api.webhooks.delete(target))
  const facts = [
    ...events.map(event => t(event)),
    deliveredAt && t('delivered', { when: format.ago(deliveredAt) }),
    waiting > 0 && t('waiting', { count: waiting }),
  ]
  return (
    <Group wrap="nowrap" gap="xs">
      <Stack gap={0} flex={1} miw={0}>
        <Text size="sm" truncate>
          {url}
        </Text>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        <Text size="xs" c="var(--mantine-color-error)">
          {failure && <ProblemText problem={failure} />}
        </Text>
      </Stack>
      <Button size="xs" variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        {t('test')}
      </Button>
      <IconButton icon={IconTrash} label={t('deleteWebhook', { url })} onClick={() => remove.mutate()} />
    </Group>
  )
}

export function Webhooks() {
  const t = useText()
  const { admin } = useUser()
  const { data: webhooks = [] } = useQuery(orpc.webhooks.list.queryOptions({ input: { projectId: useProjectId() } }))
  const [adding, setAdding] = useState(false)
  return (
    <Section
      title={t('webhooks')}
      text={t('webhooksText')}
      actions={
        <Button variant="default" disabled={webhooks.length >= limits.webhooks} onClick={() => setAdding(true)}>
          {t('addWebhook')}
        </Button>
      }
    >
      {webhooks.map(webhook => (
        <WebhookRow key={webhook.id} webhook={webhook} />
      ))}
      {admin && (
        <PrivateAddresses setting="privateWebhooks" label={t('privateWebhooks')} text={t('privateWebhooksText')} />
      )}
      {adding && <NewWebhookDialog onClose={() => setAdding(false)} />}
    </Section>
  )
}
