import { Button, Group, List, Stack, Text } from '@mantine/core'
import { useEffect } from 'react'
import { useFormat } from '../../i18n/format.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { settleAndFinish } from '../actions.ts'
import { useEditor, useEditorState, useWorkbench } from '../context.ts'
import { describeMark } from '../describe.ts'
import { labelKeyOf } from '../keyboard.ts'
import { missingRoles, neighbourOf, questionsOf } from '../model/reading.ts'
import { useText } from '../strings.ts'
import { Key } from './command-button.tsx'

const listed = 8

/** What finishing would otherwise settle unnoticed: open suggestions, and required roles that are empty. */
export function FinishDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const format = useFormat()
  const bench = useWorkbench()
  const editor = useEditor()
  const review = useEditorState(state => state.review)
  const questions = questionsOf(review)
  const missing = missingRoles(review)
  const asking = questions.length > 0

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = labelKeyOf(event)
      if (event.repeat || (asking ? key !== 'A' && key !== 'X' : key !== 'F')) return
      event.preventDefault()
      settleAndFinish(bench, editor, key === 'A' ? 'accept' : 'reject')
    }
    addEventListener('keydown', onKey, true)
    return () => removeEventListener('keydown', onKey, true)
  }, [bench, editor, asking])

  function goBack() {
    onClose()
    editor.focus(neighbourOf(review, questions, undefined, 1)?.id ?? missing[0]?.event.id)
  }

  const finishing = (verdict: 'accept' | 'reject', key: string, words: string) => (
    <Button
      variant="default"
      aria-label={words}
      rightSection={<Key name={key} />}
      onClick={() => settleAndFinish(bench, editor, verdict)}
    >
      {words}
    </Button>
  )
  return (
    <Dialog title={t('finishTitle')} size={640} onClose={onClose}>
      <Stack gap="sm">
        {asking && <Text size="sm">{t('finishOpen', { count: questions.length })}</Text>}
        {missing.length > 0 && (
          <div>
            <Text size="sm">{t('finishMissing', { count: missing.length })}</Text>
            <List size="sm" mt={4}>
              {missing.slice(0, listed).map(({ event, slots }) => (
                <List.Item key={event.id}>
                  {t('lacks', {
                    words: describeMark(review, editor.state.text, event),
                    roles: format.list(slots.map(slot => slot.label.name)),
                  })}
                </List.Item>
              ))}
            </List>
          </div>
        )}
        <Group justify="flex-end" gap="xs" mt="xs">
          {asking && finishing('reject', 'X', t('rejectAndFinish'))}
          {asking ? finishing('accept', 'A', t('acceptAndFinish')) : finishing('reject', 'F', t('finishAnyway'))}
          <Button data-autofocus onClick={goBack}>
            {t('lookAgain')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  )
}
