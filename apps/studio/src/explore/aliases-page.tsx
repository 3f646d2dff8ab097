import { Button, Group, Paper, Stack, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { IconArrowsJoin, IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type Alias, limits } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { useAction } from '../api/use-action.ts'
import { CommitInput } from '../ui/commit-input.tsx'
import { TableDownload } from '../ui/data-table.tsx'
import { submitting } from '../ui/dialog.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { useParameters } from './scope.tsx'
import { useText } from './strings.ts'

const nameWidth = 220

/** An ASCII comma is no separator, since names such as "Memphis, Tenn." hold one. */
const listOf = (text: string) =>
  text
    .split(/[;；、，\t]/)
    .map(alias => alias.trim())
    .filter(Boolean)
const textOf = (aliases: readonly string[]) => aliases.join('; ')

function NewRow() {
  const t = useText()
  const projectId = useProjectId()
  const [name, setName] = useInputState('')
  const [aliases, setAliases] = useInputState('')
  const add = useAction(() => api.explore.putAlias({ projectId, name, aliases: listOf(aliases) }), {
    onSuccess() {
      setName('')
      setAliases('')
    },
  })
  return (
    <Group component="form" gap="xs" align="flex-end" onSubmit={submitting(add.mutate)}>
      <TextInput
        label={t('name')}
        placeholder={t('namePlaceholder')}
        w={nameWidth}
        maxLength={limits.nameLength}
        value={name}
        onChange={setName}
      />
      <TextInput
        label={t('aliases')}
        placeholder={t('aliasesPlaceholder')}
        flex={1}
        value={aliases}
        onChange={setAliases}
      />
      <Button type="submit" disabled={!name.trim() || listOf(aliases).length === 0} loading={add.isPending}>
        {t('add')}
      </Button>
    </Group>
  )
}

function Row({ row }: { row: Alias }) {
  const t = useText()
  const projectId = useProjectId()
  const { id, name, aliases } = row
  const save = useAction((changed: Alias) => api.explore.putAlias({ projectId, ...changed }))
  const shown = save.isPending ? save.variables : row
  const restore = () =>
    api.explore.putAlias({ projectId, name, aliases }).then(() => queryClient.invalidateQueries(), notifyProblem)
  const remove = useAction(() => api.explore.removeAlias({ projectId, id }), {
    onSuccess: () => notifyDone(t('removed', { name }), restore),
  })
  return (
    <Group gap="xs" wrap="nowrap">
      <CommitInput
        aria-label={t('name')}
        w={nameWidth}
        maxLength={limits.nameLength}
        value={shown.name}
        onCommit={typed => typed && save.mutate({ ...shown, name: typed })}
      />
      <CommitInput
        aria-label={t('aliasesOf', { name })}
        flex={1}
        value={textOf(shown.aliases)}
        onCommit={typed => save.mutate({ ...shown, aliases: listOf(typed) })}
      />
      <IconButton icon={IconTrash} label={t('remove', { name })} onClick={remove.mutate} />
    </Group>
  )
}

function Rows({ rows }: { rows: readonly Alias[] }) {
  const t = useText()
  const [{ query, page }, set] = useParameters()
  const { offset, limit } = pagingOf(page)
  if (rows.length === 0)
    return <EmptyState icon={IconArrowsJoin} title={t('noAliasesTitle')} text={t('noAliasesText')} />
  const wanted = query?.toLowerCase() ?? ''
  const found = rows.filter(({ name, aliases }) => [name, ...aliases].some(each => each.toLowerCase().includes(wanted)))
  const table = () => ({
    nameColumns: 2,
    rows: [[t('name'), t('aliases')], ...rows.map(row => [row.name, textOf(row.aliases)])],
  })
  return (
    <Stack gap="xs">
      <Group mb="xs">
        <SearchInput label={t('findAlias')} value={query} onSearch={typed => set({ query: typed, page: undefined })} />
        <TableDownload name={t('aliasesTitle')} table={table} />
      </Group>
      {found.slice(offset, offset + limit).map(row => (
        <Row key={row.id} row={row} />
      ))}
      <Pager page={page} total={found.length} onChange={chosen => set({ page: chosen })} />
    </Stack>
  )
}

export function AliasesPage() {
  const t = useText()
  const query = useQuery(orpc.explore.aliases.queryOptions({ input: { projectId: useProjectId() } }))
  return (
    <Page title={t('aliasesTitle')} text={t('aliasesText')}>
      <Paper withBorder p="lg">
        <NewRow />
      </Paper>
      <Paper withBorder p="lg">
        <Loaded query={query}>{rows => <Rows rows={rows} />}</Loaded>
      </Paper>
    </Page>
  )
}
