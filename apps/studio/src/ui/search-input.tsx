import { TextInput } from '@mantine/core'
import { useDebouncedCallback } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { useState } from 'react'
import { limits } from '#api'

interface Props {
  label: string
  value: string | undefined
  onSearch(value: string | undefined): void
}

/** Searches as the user types, but not for the letters that an input method is still composing. */
export function SearchInput({ label, value = '', onSearch }: Props) {
  const [typed, setTyped] = useState<string>()
  const search = useDebouncedCallback((text: string) => onSearch(text.trim() || undefined), 250)
  return (
    <TextInput
      type="search"
      flex="1 0 150px"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      maxLength={limits.nameLength}
      value={typed ?? value}
      onChange={({ target, nativeEvent }) => {
        setTyped(target.value)
        if (!(nativeEvent as InputEvent).isComposing) search(target.value)
      }}
      onCompositionEnd={event => search(event.currentTarget.value)}
      onBlur={() => {
        search.flush()
        setTyped(undefined)
      }}
    />
  )
}
