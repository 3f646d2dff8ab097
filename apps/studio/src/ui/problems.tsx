import { Alert, type AlertProps, Button, Group } from '@mantine/core'
import { notifications } from '@mantine/notifications'
import { IconAlertCircle } from '@tabler/icons-react'
import { describe, type Problem, problemOf } from '#messages'
import { currentLanguage, useLanguage } from '../i18n/language.ts'
import { useCommonText } from './strings.ts'

export function ProblemText({ problem }: { problem: Problem }) {
  return describe(problem, useLanguage())
}

/** Words a problem, or anything that a request threw. Renders nothing without one. */
export function ProblemAlert({ error, children, ...props }: { error: unknown } & AlertProps) {
  if (!error) return null
  return (
    <Alert color="red" icon={<IconAlertCircle size={18} />} {...props}>
      <ProblemText problem={problemOf(error)} />
      {children}
    </Alert>
  )
}

export function notifyProblem(error: unknown) {
  notifications.show({
    color: 'red',
    message: describe(problemOf(error), currentLanguage()),
    autoClose: 10_000,
    closeButtonProps: { 'aria-label': useCommonText.now()('close') },
  })
}

export function notifyDone(message: string, undo?: () => void) {
  const id = notifications.show({
    color: 'green',
    role: 'status',
    withCloseButton: false,
    autoClose: undo ? 10_000 : 4000,
    message: (
      <Group justify="space-between" wrap="nowrap" c="var(--mantine-color-text)">
        {message}
        {undo && (
          <Button
            size="compact-sm"
            variant="light"
            flex="none"
            onClick={() => {
              notifications.hide(id)
              undo()
            }}
          >
            {useCommonText.now()('undo')}
          </Button>
        )}
      </Group>
    ),
  })
}
