import { Button, Menu, Select, Text } from '@mantine/core'
import { IconChevronUp } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type BulkAction, type Inputs, limits } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

/** `asks` names the one thing that the dialog has to ask for. */
const commands = {
  assign: { asks: 'person', action: userId => ({ kind: 'assign', userId }) },
  unassign: { asks: 'person', action: userId => ({ kind: 'unassign', userId }) },
  setAnnotators: { asks: 'count', action: count => ({ kind: 'annotators', count: Number(count) }) },
  reopen: { asks: null, action: () => ({ kind: 'reopen' }) },
  recheck: { asks: null, action: () => ({ kind: 'recheck' }) },
  makePractice: { asks: null, action: () => ({ kind: 'practice', practice: true }) },
  endPractice: { asks: null, action: () => ({ kind: 'practice', practice: false }) },
  exclude: { asks: null, action: () => ({ kind: 'exclude', excluded: true }) },
  include: { asks: null, action: () => ({ kind: 'exclude', excluded: false }) },
  delete: { asks: null, action: () => ({ kind: 'delete' }) },
} satisfies Record<string, { asks: 'person' | 'count' | null; action(answer: string): BulkAction }>

type Command = keyof typeof commands

interface Props {
  selection: Inputs['documents']['bulk']['selection']
  count: number
  /** The list's filter, which decides whether excluding or bringing back is on offer. */
  showsExcluded: boolean
  onDone(): void
}

function BulkDialog({ command, selection, count, onDone, onClose }: Props & { command: Command; onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const { asks, action } = commands[command]
  const [answer, setAnswer] = useState('')
  const { data: members = [] } = useQuery(
    orpc.members.list.queryOptions({ input: { projectId }, enabled: asks === 'person' }),
  )
  const run = useAction(() => api.documents.bulk({ projectId, selection, action: action(answer) }), {
    inline: true,
    onSuccess({ changed, selected }) {
      notifyDone(t('changed', { changed, documents: common('documents', { count: selected }) }))
      onDone()
    },
  })
  const options = {
    person: members.map(({ id, name }) => ({ value: id, label: name })),
    count: Array.from({ length: limits.annotatorsPerDocument + 1 }, (_, each) => ({
      value: String(each),
      label: each ? String(each) : t('asProject'),
    })),
  }
  return (
    <FormDialog
      title={common('documents', { count })}
      submit={t(command)}
      danger={command === 'delete'}
      disabled={asks !== null && !answer}
      action={run}
      onSubmit={run.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t(`${command}Text`)}</Text>
      {asks && (
        <Select label={t(asks)} data={options[asks]} value={answer || null} onChange={chosen => setAnswer(chosen!)} />
      )}
    </FormDialog>
  )
}

export function BulkMenu(props: Props) {
  const t = useText()
  const [command, setCommand] = useState<Command>()
  const offered: Command[] = props.showsExcluded
    ? ['include', 'delete']
    : (Object.keys(commands) as Command[]).filter(each => each !== 'include')
  return (
    <>
      <Menu position="top-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button size="xs" rightSection={<IconChevronUp size={14} />}>
            {t('actions')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {offered.map(each => (
            <Menu.Item
              key={each}
              c={each === 'delete' ? 'var(--mantine-color-error)' : undefined}
              onClick={() => setCommand(each)}
            >
              {t(each)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {command && <BulkDialog {...props} command={command} onClose={() => setCommand(undefined)} />}
    </>
  )
}
