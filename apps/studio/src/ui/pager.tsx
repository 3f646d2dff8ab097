import { Group, Pagination, Text } from '@mantine/core'
import { useCommonText } from './strings.ts'

export const pageSize = 50

/** The `offset` and `limit` for a `page` search parameter, which counts from 1. */
export const pagingOf = (page: string | undefined) => ({
  offset: (Math.max(1, Math.trunc(Number(page)) || 1) - 1) * pageSize,
  limit: pageSize,
})

interface Props {
  page: string | undefined
  total: number
  onChange(page: string | undefined): void
}

export function Pager({ page, total, onChange }: Props) {
  const common = useCommonText()
  const { offset } = pagingOf(page)
  if (total <= pageSize) return null
  return (
    <Group justify="space-between">
      <Text size="sm" c="dimmed">
        {common('range', { first: offset + 1, last: Math.min(total, offset + pageSize), total })}
      </Text>
      <Pagination
        size="sm"
        total={Math.ceil(total / pageSize)}
        value={offset / pageSize + 1}
        onChange={chosen => onChange(chosen > 1 ? String(chosen) : undefined)}
        getControlProps={control => ({ 'aria-label': common(control === 'next' ? 'nextPage' : 'previousPage') })}
      />
    </Group>
  )
}
