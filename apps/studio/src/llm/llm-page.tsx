import { Alert, Button, Group, PasswordInput, Stack, Switch, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import type { LanguageModel } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { submitting } from '../ui/dialog.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { PrivateAddresses } from '../ui/private-addresses.tsx'
import { notifyDone, ProblemAlert, ProblemText } from '../ui/problems.tsx'
import { SheetView } from '../ui/sheet-view.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

const originOf = (address: string) => /^https?:\/\/[^/?#]+/i.exec(address.trim())?.[0].toLowerCase()

function EndpointForm({ stored }: { stored: LanguageModel | null }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const [url, setUrl] = useInputState(stored?.url ?? '')
  const [model, setModel] = useInputState(stored?.model ?? '')
  const [key, setKey] = useInputState('')
  const isSameHost = stored !== null && originOf(url) === originOf(stored.url)
  // Another host gets no text until someone has read where it would go.
  const enabled = isSameHost && stored.enabled
  const save = useAction(() => api.llm.set({ projectId, url: url.trim(), model, enabled, key: key || undefined }), {
    inline: true,
    onSuccess() {
      setKey('')
      notifyDone(common('saved'))
    },
  })
  const forget = useAction(() => api.llm.delete({ projectId }))
  const keyNote = stored?.hasKey && !isSameHost ? t('keyDropped') : t('keyText')
  return (
    <Section title={t('endpoint')} text={t('endpointText')}>
      <form onSubmit={submitting(save.mutate)}>
        <Stack>
          <Group grow align="flex-start">
            <TextInput type="url" label={t('address')} placeholder="https://…/v1" value={url} onChange={setUrl} />
            <TextInput label={t('model')} autoComplete="off" value={model} onChange={setModel} />
          </Group>
          <PasswordInput
            label={t('key')}
            description={keyNote}
            placeholder={stored?.hasKey && isSameHost ? t('keyStored') : undefined}
            autoComplete="new-password"
            value={key}
            onChange={setKey}
          />
          <ProblemAlert error={save.error} />
          <Group justify="space-between">
            <Button type="submit" loading={save.isPending} disabled={!url.trim() || !model.trim()}>
              {common('save')}
            </Button>
            {stored && (
              <Button variant="subtle" color="red" loading={forget.isPending} onClick={() => forget.mutate()}>
                {t('forget')}
              </Button>
            )}
          </Group>
        </Stack>
      </form>
      {useUser().admin && (
        <PrivateAddresses
          setting="privateLanguageModels"
          label={t('privateAddresses')}
          text={t('privateAddressesText')}
        />
      )}
    </Section>
  )
}

function Use({ stored: { url, model, enabled, failure } }: { stored: LanguageModel }) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const projectId = useProjectId()
  const turn = useAction((on: boolean) => api.llm.set({ projectId, url, model, enabled: on }))
  const trial = useAction(() => api.llm.try({ projectId }), { inline: true })
  const { data: answer } = trial
  return (
    <Section
      title={t('use')}
      actions={
        <Button variant="default" loading={trial.isPending} onClick={() => trial.mutate()}>
          {t('try')}
        </Button>
      }
    >
      <Switch
        label={t('enable')}
        description={t('enableText', { host: new URL(url).host })}
        checked={turn.isPending ? turn.variables : enabled}
        onChange={event => turn.mutate(event.target.checked)}
      />
      <ProblemAlert error={trial.error} />
      {failure && !trial.error && (
        <Alert color="yellow" title={t('lastFailure')}>
          <ProblemText problem={failure} />
        </Alert>
      )}
      {answer && (
        <>
          <Text size="sm" role="status">
            {t('answered', {
              count: answer.marks.length,
              dropped: answer.dropped,
              examples: answer.examples,
              time: format.duration(answer.milliseconds / 1000),
            })}
          </Text>
          <SheetView name={t('answer')} text={answer.text} schema={schema} marks={answer.marks} height={320} />
        </>
      )}
    </Section>
  )
}

export function LlmPage() {
  const t = useText()
  const query = useQuery(orpc.llm.get.queryOptions({ input: { projectId: useProjectId() } }))
  return (
    <Page narrow title={t('title')} text={t('about')}>
      <Loaded query={query}>
        {stored => (
          <>
            <EndpointForm key={stored ? 'set' : 'unset'} stored={stored} />
            {stored && <Use key={stored.url + stored.model} stored={stored} />}
          </>
        )}
      </Loaded>
    </Page>
  )
}
