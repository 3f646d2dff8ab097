import { Textarea, type TextareaProps, TextInput, type TextInputProps } from '@mantine/core'
import { type ChangeEvent, type KeyboardEvent, useState } from 'react'

interface Committed {
  value: string
  onCommit(value: string): void
}

/** Enter, unless it only confirms what an input method is composing. */
export const isEnter = (event: KeyboardEvent) => event.key === 'Enter' && !event.nativeEvent.isComposing

function useTyping({ value, onCommit }: Committed) {
  const [typed, setTyped] = useState<string>()
  return {
    value: typed ?? value,
    onChange: (event: ChangeEvent<{ value: string }>) => setTyped(event.target.value),
    onBlur() {
      if (typed !== undefined && typed.trim() !== value) onCommit(typed.trim())
      setTyped(undefined)
    },
  }
}

/** A field that reports its text, trimmed, when the user leaves it or presses Enter. */
export function CommitInput({ value, onCommit, ...props }: Committed & Omit<TextInputProps, 'value'>) {
  const typing = useTyping({ value, onCommit })
  return <TextInput {...props} {...typing} onKeyDown={event => isEnter(event) && typing.onBlur()} />
}

export function CommitTextarea({ value, onCommit, ...props }: Committed & Omit<TextareaProps, 'value'>) {
  return <Textarea autosize {...props} {...useTyping({ value, onCommit })} />
}
