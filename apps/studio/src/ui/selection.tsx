import { Anchor, Checkbox, Group, Paper, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { useCommonText } from './strings.ts'

export type Selection = ReturnType<typeof useSelection>

/**
 * Some rows of the page in view, or everything that matches. It ends when `scope` changes, so that no action reaches
 * rows that were chosen under another filter.
 */
export function useSelection(scope: string, page: readonly string[]) {
  const [state, setState] = useState({ scope, ids: new Set<string>(), everything: false })
  if (state.scope !== scope) setState({ scope, ids: new Set(), everything: false })
  const ids = page.filter(id => state.everything || state.ids.has(id))
  const select = (chosen: readonly string[]) => setState({ scope, ids: new Set(chosen), everything: false })
  return {
    page,
    ids,
    everything: state.everything,
    select,
    selectEverything: () => setState({ ...state, everything: true }),
  }
}

export function PageCheckbox({ selection: { page, ids, select } }: { selection: Selection }) {
  return (
    <Checkbox
      size="xs"
      aria-label={useCommonText()('selectPage')}
      disabled={page.length === 0}
      checked={ids.length > 0}
      indeterminate={ids.length > 0 && ids.length < page.length}
      onChange={() => select(ids.length < page.length ? page : [])}
    />
  )
}

export function RowCheckbox({
  selection: { ids, select },
  id,
  label,
}: {
  selection: Selection
  id: string
  label: string
}) {
  const checked = ids.includes(id)
  return (
    <Checkbox
      size="xs"
      aria-label={label}
      checked={checked}
      onChange={() => select(checked ? ids.filter(each => each !== id) : [...ids, id])}
    />
  )
}

/** Floats at the foot of a list while something is selected. `children` are the actions. */
export function SelectionBar({
  selection,
  total,
  children,
}: {
  selection: Selection
  total: number
  children: ReactNode
}) {
  const common = useCommonText()
  const { ids, everything } = selection
  if (ids.length === 0) return null
  return (
    <Paper
      bd="1px solid var(--mantine-primary-color-filled)"
      shadow="xl"
      px="md"
      py="xs"
      pos="sticky"
      bottom={16}
      mx="auto"
      style={{ zIndex: 5 }}
    >
      <Group>
        <Text size="sm" fw={550} role="status">
          {common('selected', { count: everything ? total : ids.length })}
        </Text>
        {!everything && total > ids.length && (
          <Anchor component="button" size="sm" onClick={selection.selectEverything}>
            {common('selectAll', { count: total })}
          </Anchor>
        )}
        <Anchor component="button" size="sm" onClick={() => selection.select([])}>
          {common('selectNone')}
        </Anchor>
        {children}
      </Group>
    </Paper>
  )
}
