import { Button, Group, Textarea } from '@mantine/core'
import { IconCheck, IconCopy } from '@tabler/icons-react'
import { useRef, useState } from 'react'
import { useCommonText } from './strings.ts'

/** A link, token or command to be pasted elsewhere, or with `prose`, a paragraph. */
export function CopyField({ label, value, prose }: { label: string; value: string; prose?: boolean }) {
  const common = useCommonText()
  const field = useRef<HTMLTextAreaElement>(null)
  const [copied, setCopied] = useState<string>()
  function copy() {
    field.current?.select()
    // `navigator.clipboard` does not exist over plain HTTP.
    if (document.execCommand('copy')) setCopied(value)
  }
  return (
    <Group gap="xs" align="flex-start" wrap="nowrap">
      <Textarea
        ref={field}
        aria-label={label}
        value={value}
        readOnly
        autosize
        maxRows={12}
        flex={1}
        onFocus={event => event.target.select()}
        styles={
          prose
            ? {}
            : { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 13, wordBreak: 'break-all' } }
        }
      />
      <Button
        variant="default"
        onClick={copy}
        leftSection={copied === value ? <IconCheck size={16} /> : <IconCopy size={16} />}
      >
        {common(copied === value ? 'copied' : 'copy')}
      </Button>
    </Group>
  )
}
