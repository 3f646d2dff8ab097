import { Autocomplete, Button } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { type ClipboardEvent, useState } from 'react'
import { limits } from '#api'
import { submitting } from '../ui/dialog.tsx'
import { useText } from './strings.ts'

interface Props {
  label: string
  /** One typed name, or the lines of a pasted list. */
  onAdd(names: string[]): void
  known?: string[]
}

export function NameInput({ label, onAdd, known = [] }: Props) {
  const t = useText()
  const [typed, setTyped] = useState('')
  function add(text: string) {
    const names = text.split(/[\r\n\t]/).map(name => name.trim().slice(0, limits.nameLength))
    if (names.some(Boolean)) onAdd(names.filter(Boolean))
    setTyped('')
  }
  function pasteList(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text').trim()
    if (!/[\n\t]/.test(text)) return
    event.preventDefault()
    add(text)
  }
  return (
    <form onSubmit={submitting(() => add(typed))}>
      <Autocomplete
        size="xs"
        aria-label={label}
        placeholder={label}
        leftSection={<IconPlus size={14} />}
        data={known}
        value={typed}
        // Choosing an option also reports it as the new text, after it has been added.
        onChange={text => setTyped(text)}
        onOptionSubmit={name => queueMicrotask(() => add(name))}
        onPaste={pasteList}
        rightSectionWidth={56}
        rightSectionPointerEvents="auto"
        rightSection={
          typed.trim() && (
            <Button type="submit" size="compact-xs">
              {t('add')}
            </Button>
          )
        }
      />
    </form>
  )
}
