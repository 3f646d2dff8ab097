import { Text } from '@mantine/core'
import { useBlocker } from '@tanstack/react-router'
import { useText } from './strings.ts'

/** Also has the browser ask before the page is closed with something unsaved. */
export function SaveState({ saving }: { saving: boolean }) {
  useBlocker({ shouldBlockFn: () => false, enableBeforeUnload: saving })
  return (
    <Text size="xs" c="dimmed" role="status" lh={2.2}>
      {useText()(saving ? 'saving' : 'allSaved')}
    </Text>
  )
}
