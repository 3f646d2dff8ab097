import { Anchor, Badge, Button, Checkbox, Group, Paper, Stack, Text, Textarea } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useStore } from 'zustand'
import type { Comment } from '#api'
import { groupBy } from '#core'
import { api, orpc } from '../../api/client.ts'
import { useHasRole } from '../../api/project.ts'
import { useUser } from '../../api/session.ts'
import { useAction } from '../../api/use-action.ts'
import { useFormat } from '../../i18n/format.ts'
import { submitting } from '../../ui/dialog.tsx'
import { Loaded } from '../../ui/page.tsx'
import { useEditor, useEditorState, useWorkbench } from '../context.ts'
import { describeMark } from '../describe.ts'
import { focusText, isComposing } from '../keyboard.ts'
import type { EditorState } from '../model/editor.ts'
import { useNoteText } from './strings.ts'

const pollMs = 15_000

const usePlace = () => ({ projectId: useWorkbench().projectId, documentId: useEditorState(state => state.document.id) })

function annotationText({ review, text }: EditorState, id: string | undefined) {
  const mark = review.marks.find(each => each.id === id)
  return mark && describeMark(review, text, mark)
}

interface ComposerProps {
  label: string
  send(text: string): Promise<unknown>
  /** Takes the keyboard whenever this changes to a positive number. */
  call: number
  children?: ReactNode
}

/** Enter sends, and Escape goes back to the text. What was typed stays until it has been saved. */
function Composer({ label, send, call, children }: ComposerProps) {
  const t = useNoteText()
  const [text, setText] = useState('')
  const field = useRef<HTMLTextAreaElement>(null)
  const action = useAction(() => send(text), { onSuccess: () => setText('') })
  const submit = () => text.trim() && !action.isPending && action.mutate()
  useEffect(() => {
    if (call > 0) field.current!.focus()
  }, [call])
  return (
    <form onSubmit={submitting(submit)}>
      <Textarea
        ref={field}
        size="xs"
        autosize
        dir="auto"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={event => setText(event.target.value)}
        onKeyDown={event => {
          if (isComposing(event.nativeEvent) || event.shiftKey || (event.key !== 'Enter' && event.key !== 'Escape'))
            return
          event.preventDefault()
          if (event.key === 'Enter') submit()
          focusText()
        }}
      />
      <Group justify={children ? 'space-between' : 'flex-end'} mt={6}>
        {children}
        <Button type="submit" size="compact-xs" loading={action.isPending} disabled={!text.trim()}>
          {t('send')}
        </Button>
      </Group>
    </form>
  )
}

function NewThread() {
  const t = useNoteText()
  const bench = useWorkbench()
  const place = usePlace()
  const id = useEditorState(state => state.tool.focus)
  const words = useEditorState(state => annotationText(state, id))
  const [flagged, setFlagged] = useState(false)
  async function send(text: string) {
    await bench.outbox.flush()
    const mark = words && id ? { id, owner: bench.gold ? 'gold' : undefined } : undefined
    await api.comments.add({ ...place, text, flagged, mark })
    setFlagged(false)
  }
  return (
    <Composer
      label={words ? t('onMark', { words }) : t('onDocument')}
      send={send}
      call={useStore(bench.store, state => state.commentCalls)}
    >
      <Checkbox
        size="xs"
        label={t('askReviewer')}
        checked={flagged}
        onChange={event => setFlagged(event.target.checked)}
      />
    </Composer>
  )
}

const Link = ({ children, onClick }: { children: string; onClick(): void }) => (
  <Anchor component="button" type="button" fz="xs" ta="start" onClick={onClick}>
    {children}
  </Anchor>
)

function Thread({ comments }: { comments: readonly Comment[] }) {
  const t = useNoteText()
  const format = useFormat()
  const editor = useEditor()
  const place = usePlace()
  const user = useUser()
  const [reviewer, manager] = [useHasRole('reviewer'), useHasRole('manager')]
  const { id: threadId, mark, flagged, resolved, author } = comments[0]!
  const words = useEditorState(state => annotationText(state, mark?.id))
  const [replying, setReplying] = useState(false)
  const resolve = useAction(() => api.comments.resolve({ ...place, commentId: threadId, resolved: !resolved }))
  const remove = useAction((commentId: string) => api.comments.delete({ ...place, commentId }))
  async function reply(text: string) {
    await api.comments.add({ ...place, threadId, text })
    setReplying(false)
  }
  return (
    <Paper component="article" withBorder p="xs">
      <Stack gap={6} align="stretch">
        {(flagged || resolved) && (
          <Badge color={resolved ? 'green' : 'orange'}>{t(resolved ? 'resolved' : 'asked')}</Badge>
        )}
        {mark && words && <Link onClick={() => editor.focus(mark.id)}>{words}</Link>}
        {mark && !words && (
          <Text size="xs" c="dimmed">
            {t('otherMark')}
          </Text>
        )}
        {comments.map(comment => (
          <div key={comment.id}>
            <Group justify="space-between" wrap="nowrap">
              <Text size="xs" c="dimmed">
                <bdi>{comment.author.name}</bdi> · {format.ago(comment.at)}
              </Text>
              {(manager || comment.author.id === user.id) && (
                <Link onClick={() => remove.mutate(comment.id)}>{t('remove')}</Link>
              )}
            </Group>
            <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
              {comment.text}
            </Text>
          </div>
        ))}
        {replying && <Composer label={t('reply')} send={reply} call={1} />}
        <Group gap="sm">
          {!replying && <Link onClick={() => setReplying(true)}>{t('reply')}</Link>}
          {(reviewer || author.id === user.id) && (
            <Link onClick={() => resolve.mutate()}>{t(resolved ? 'reopen' : 'resolve')}</Link>
          )}
        </Group>
      </Stack>
    </Paper>
  )
}

/** The threads on the document in hand, the newest first. */
export function Comments() {
  const t = useNoteText()
  const input = usePlace()
  const query = useQuery(orpc.comments.list.queryOptions({ input, refetchInterval: pollMs }))
  return (
    <Stack gap="xs" pt="xs">
      <NewThread key={input.documentId} />
      <Loaded query={query}>
        {comments =>
          comments.length === 0 ? (
            <Text size="xs" c="dimmed">
              {t('noComments')}
            </Text>
          ) : (
            Array.from(
              groupBy(comments, comment => comment.threadId),
              ([id, thread]) => <Thread key={id} comments={thread} />,
            ).reverse()
          )
        }
      </Loaded>
    </Stack>
  )
}
