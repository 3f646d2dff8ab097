import { ActionIcon, Tooltip } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'

interface Props {
  icon: Icon
  label: string
  onClick(): void
  disabled?: boolean
}

export function IconButton({ icon: Glyph, label, ...props }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} bg={props.disabled ? 'none' : undefined} {...props}>
        <Glyph size={16} />
      </ActionIcon>
    </Tooltip>
  )
}
