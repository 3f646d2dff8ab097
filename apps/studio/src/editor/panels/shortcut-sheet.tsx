import { Group, Title } from '@mantine/core'
import { Dialog } from '../../ui/dialog.tsx'
import { useCommandText } from '../command-strings.ts'
import { commandNames, commands, keyOf } from '../commands.ts'
import { Key } from './command-button.tsx'

/** Keys that are no commands, since what they do depends on the caret. */
const basics = [
  ['moveCaret', '← → ↑ ↓'],
  ['extendSelection', 'Shift+← →'],
  ['byCharacter', 'Alt'],
  ['openPicker', 'Enter'],
  ['applyLabel', '1 … 0'],
  ['fillRole', 'Shift (⇧)+1 … 0'],
  ['cancel', 'Esc'],
] as const

const groups = ['labelling', 'suggestions', 'moving', 'documents'] as const

function Section({ title, rows }: { title: string; rows: readonly (readonly [string, string | undefined])[] }) {
  return (
    <section style={{ breakInside: 'avoid', marginBottom: 14 }}>
      <Title order={3} mb={4}>
        {title}
      </Title>
      {rows.map(([name, key]) => (
        <Group key={name} justify="space-between" wrap="nowrap" py={2} fz={13}>
          {name}
          <Key name={key} />
        </Group>
      ))}
    </section>
  )
}

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  const t = useCommandText()
  const keyed = commandNames.filter(keyOf)
  return (
    <Dialog title={t('shortcuts')} size={980} onClose={onClose}>
      <div style={{ columns: '260px 3', columnGap: 36 }}>
        <Section title={t('selecting')} rows={basics.map(([name, key]) => [t(name), key])} />
        {groups.map(group => (
          <Section
            key={group}
            title={t(group)}
            rows={keyed.filter(name => commands[name].group === group).map(name => [t(name), keyOf(name)])}
          />
        ))}
      </div>
    </Dialog>
  )
}
