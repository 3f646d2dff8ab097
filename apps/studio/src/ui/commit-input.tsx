import { Textarea, type TextareaProps, TextInput, type TextInputProps } from '@mantine/core'
import { type KeyboardEvent, useState } from 'react'

interface Committed {
  value: string
  onCommit(value: string): void
}

/** The props that make any text field report only finished text. */
export function useTyping({ value, onCommit }: Committed) {
  const [typed, setTyped] = useState<string>()
  function commit() {
    if (typed !== undefined && typed.trim() !== value) onCommit(typed.trim())
    setTyped(undefined)
  }
  return {
    value: typed ?? value,
    onChange: (event: { target: { value: string } }) => setTyped(event.target.value),
    onBlur: commit,
    onKeyDown(event: KeyboardEvent) {
      // Enter may only be confirming what an input method is composing.
      if (event.key === 'Enter' && !event.nativeEvent.isComposing && event.target instanceof HTMLInputElement) commit()
    },
  }
}

/** A field that reports its text, trimmed, when the user leaves it or presses Enter. */
export function CommitInput({ value, onCommit, ...props }: Committed & Omit<TextInputProps, 'value'>) {
  return <TextInput {...props} {...useTyping({ value, onCommit })} />
}

export function CommitTextarea({ value, onCommit, ...props }: Committed & Omit<TextareaProps, 'value'>) {
  return <Textarea autosize {...props} {...useTyping({ value, onCommit })} />
}
