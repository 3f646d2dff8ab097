import { Button, Group, Modal, type ModalProps, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { ProblemAlert } from './problems.tsx'
import { useCommonText } from './strings.ts'

interface Props extends Pick<ModalProps, 'size' | 'closeOnClickOutside'> {
  title: string
  onClose(): void
  children: ReactNode
}

/** Open for as long as it is rendered, so that its fields start fresh each time. */
export function Dialog({ children, ...props }: Props) {
  return (
    <Modal opened padding="lg" closeButtonProps={{ 'aria-label': useCommonText()('close') }} {...props}>
      <Stack>{children}</Stack>
    </Modal>
  )
}

interface FormProps extends Props {
  submit: string
  onSubmit(): void
  /** The write that `onSubmit` starts. */
  action?: { isPending: boolean; error: unknown }
  danger?: boolean
  disabled?: boolean
}

export function FormDialog({ submit, onSubmit, action, danger, disabled, children, ...props }: FormProps) {
  const common = useCommonText()
  return (
    <Dialog {...props}>
      <form onSubmit={submitting(onSubmit)}>
        <Stack>
          {children}
          <ProblemAlert error={action?.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={props.onClose}>
              {common('cancel')}
            </Button>
            <Button type="submit" color={danger ? 'red' : undefined} loading={action?.isPending} disabled={disabled}>
              {submit}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  )
}

/** A form's `onSubmit` that keeps the browser from leaving the page. */
export const submitting = (run: () => void) => (event: { preventDefault(): void }) => {
  event.preventDefault()
  run()
}
