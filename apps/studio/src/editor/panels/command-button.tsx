import type { Icon } from '@tabler/icons-react'
import { memo } from 'react'
import { useCommandText } from '../command-strings.ts'
import { type CommandName, keyOf, runCommand, useCommandTitle } from '../commands.ts'
import { useWorkbench } from '../context.ts'
import { focusText } from '../keyboard.ts'
import classes from './controls.module.css'

interface Props {
  name: CommandName
  icon?: Icon
  /** Shown in place of the command's full name. An icon without it stands alone. */
  text?: string
  look?: 'primary' | 'outline'
  disabled?: boolean
}

/** A button for a command, which shows its key. Plain HTML, since these are drawn again on every edit. */
export const CommandButton = memo(function CommandButton({ name, icon: Glyph, text, look, disabled }: Props) {
  const bench = useWorkbench()
  const label = useCommandText()(name)
  const words = text ?? (Glyph ? undefined : label)
  const run = () => {
    focusText()
    runCommand(name, bench)
  }
  return (
    <button
      type="button"
      className={classes.button}
      data-look={look}
      disabled={disabled}
      title={useCommandTitle()(name)}
      aria-label={words ?? label}
      onClick={run}
    >
      {Glyph && <Glyph size={words ? 15 : 17} stroke={1.8} />}
      {words}
      {words && <Key name={keyOf(name)} />}
    </button>
  )
})

export const Key = ({ name }: { name: string | undefined }) => name && <kbd className={classes.key}>{name}</kbd>
