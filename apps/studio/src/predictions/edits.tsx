import { Button, Checkbox, Group, MultiSelect, Table, Text, Textarea, TextInput } from '@mantine/core'
import { useDebouncedValue, useSetState } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Outputs, PredictionEdit } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { Loaded } from '../ui/page.tsx'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

interface Props {
  selection: PredictionEdit['selection']
  onDone(): void
}

/** An edit of the selection, which its notification can undo. */
function useEdit({ selection, onDone }: Props, message: 'deleted' | 'changed') {
  const t = useText()
  const projectId = useProjectId()
  return useAction((action: PredictionEdit['action']) => api.predictions.edit({ projectId, selection, action }), {
    onSuccess({ editId, changed }) {
      notifyDone(t(message, { count: changed }), () =>
        api.predictions.undo({ projectId, editId }).then(() => queryClient.invalidateQueries(), notifyProblem),
      )
      onDone()
    },
  })
}

function Changes({ changes }: Outputs['predictions']['preview']) {
  const t = useText()
  const common = useCommonText()
  const schema = useSchema()
  if (changes.length === 0) return <Text size="sm">{t('noChange')}</Text>
  return (
    <Table.ScrollContainer type="native" minWidth={0} maxHeight={240} tabIndex={0}>
      <Table verticalSpacing={4} stickyHeader>
        <Table.Thead>
          <Table.Tr>
            {[common('label'), t('before'), t('after'), t('times')].map(title => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {changes.map(change => (
            <Table.Tr key={JSON.stringify(change)}>
              <Table.Td>
                <LabelChip schema={schema} id={change.label} />
              </Table.Td>
              <Table.Td>{change.before}</Table.Td>
              <Table.Td {...(change.after === null ? { c: 'dimmed' } : { fw: 600 })}>
                {change.after ?? t('joined')}
              </Table.Td>
              <Table.Td>{change.count}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  )
}

function FitDialog({ onClose, ...props }: Props & { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const stored = useQuery(orpc.dictionaries.list.queryOptions({ input: { projectId } })).data ?? []
  const [form, set] = useSetState({
    dictionaries: [] as string[],
    phrases: '',
    pattern: '',
    complete: true,
    trim: true,
  })
  const [shown] = useDebouncedValue(form, 400)
  const action = {
    ...shown,
    kind: 'fit',
    phrases: shown.phrases.split('\n'),
    pattern: shown.pattern || undefined,
  } as const
  const isGiven = shown.dictionaries.length > 0 || shown.phrases.trim() !== '' || shown.pattern !== ''
  const preview = useQuery(
    orpc.predictions.preview.queryOptions({
      input: { projectId, selection: props.selection, action },
      enabled: isGiven,
      placeholderData: keepPreviousData,
    }),
  )
  const edit = useEdit(props, 'changed')
  const count = (isGiven && preview.data?.changed) || 0
  return (
    <FormDialog
      size="lg"
      title={t('fitTitle')}
      submit={t('apply', { count })}
      disabled={count === 0 || shown !== form || preview.isPlaceholderData}
      action={{ isPending: edit.isPending, error: null }}
      onSubmit={() => edit.mutate(action)}
      onClose={onClose}
    >
      <Text size="sm">{t('fitText')}</Text>
      {stored.length > 0 && (
        <MultiSelect
          label={t('dictionaries')}
          data={stored.map(({ name }) => name)}
          value={form.dictionaries}
          onChange={dictionaries => set({ dictionaries })}
        />
      )}
      <Textarea
        label={t('phrases')}
        autosize
        minRows={2}
        maxRows={6}
        data-autofocus
        value={form.phrases}
        onChange={({ target }) => set({ phrases: target.value })}
      />
      <TextInput label={t('pattern')} value={form.pattern} onChange={({ target }) => set({ pattern: target.value })} />
      <Group>
        {(['complete', 'trim'] as const).map(way => (
          <Checkbox key={way} label={t(way)} checked={form[way]} onChange={() => set({ [way]: !form[way] })} />
        ))}
      </Group>
      {isGiven && <Loaded query={preview}>{found => <Changes {...found} />}</Loaded>}
    </FormDialog>
  )
}

export function EditButtons(props: Props) {
  const t = useText()
  const [fitting, setFitting] = useState(false)
  const remove = useEdit(props, 'deleted')
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setFitting(true)}>
        {t('fit')}
      </Button>
      <Button size="xs" color="red" loading={remove.isPending} onClick={() => remove.mutate({ kind: 'delete' })}>
        {t('delete')}
      </Button>
      {fitting && <FitDialog {...props} onClose={() => setFitting(false)} />}
    </>
  )
}
