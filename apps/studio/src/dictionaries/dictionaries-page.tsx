import { Button, Group, Menu, Paper, Table, Text } from '@mantine/core'
import { IconBook2, IconChevronDown, IconDownload, IconPencil, IconTrash, IconUpload } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Fragment, useState } from 'react'
import type { DictionarySummary } from '#api'
import { findLabel } from '#core'
import { readyMadePatterns } from '#suggest'
import { api, orpc } from '../api/client.ts'
import { useHasRole, useProject, useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { saveFile } from '../ui/download.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import { contentOf, DictionaryDialog, type Edited } from './dictionary-dialog.tsx'
import { useText } from './strings.ts'
import { UploadDialog } from './upload-dialog.tsx'

const topics = ['time', 'amount', 'place'] as const

function NewPatternMenu({ onEdit }: { onEdit(edited: Edited): void }) {
  const t = useText()
  const languages = useProject().language === 'zh' ? (['zh', 'en'] as const) : (['en', 'zh'] as const)
  const start = (name: string, pattern: string) => () => onEdit({ dictionary: { kind: 'pattern', name, pattern } })
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />}>
          {t('newPattern')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={start('', '')}>{t('ownPattern')}</Menu.Item>
        {languages.map(language => (
          <Fragment key={language}>
            <Menu.Label>{t(`${language}Patterns`)}</Menu.Label>
            {topics.map(topic => (
              <Menu.Item key={topic} onClick={start(t(topic), readyMadePatterns[language][topic])}>
                {t(topic)}
              </Menu.Item>
            ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

function Row({ summary, onEdit }: { summary: DictionarySummary; onEdit(edited: Edited): void }) {
  const t = useText()
  const schema = useSchema()
  const manager = useHasRole('manager')
  const { id: dictionaryId, name, kind, label, phrases, preview } = summary
  const projectId = useProjectId()
  const load = () => api.dictionaries.get({ projectId, dictionaryId })
  const restore = useAction(({ dictionary }: Edited) =>
    api.dictionaries.create({ projectId, dictionaries: [dictionary] }),
  )
  const remove = useAction(async () => {
    const stored = await load()
    await api.dictionaries.delete({ projectId, dictionaryId })
    notifyDone(t('deleted', { name }), () => restore.mutate(stored))
  })
  const download = async () => saveFile(`${name}.txt`, `${contentOf((await load()).dictionary)}\n`)
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={550} truncate title={name} dir="auto">
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {kind === 'pattern' ? t('pattern') : t('phraseCount', { count: phrases })}
        </Text>
      </Table.Td>
      <Table.Td>
        {label && !findLabel(schema, label)?.removed ? (
          <LabelChip schema={schema} id={label} />
        ) : (
          <Text size="sm" c="dimmed">
            {t('noLabel')}
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <Text size="sm" c="dimmed" truncate ff={kind === 'pattern' ? 'monospace' : undefined}>
          {preview}
        </Text>
      </Table.Td>
      <Table.Td>
        <Group gap={2} justify="flex-end" wrap="nowrap">
          {manager && (
            <IconButton
              icon={IconPencil}
              label={t('edit', { name })}
              onClick={() => load().then(onEdit, notifyProblem)}
            />
          )}
          <IconButton
            icon={IconDownload}
            label={t('download', { name })}
            onClick={() => download().catch(notifyProblem)}
          />
          {manager && <IconButton icon={IconTrash} label={t('delete', { name })} onClick={() => remove.mutate()} />}
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

export function DictionariesPage() {
  const t = useText()
  const manager = useHasRole('manager')
  const list = useQuery(orpc.dictionaries.list.queryOptions({ input: { projectId: useProjectId() } }))
  const [edited, setEdited] = useState<Edited>()
  const [uploading, setUploading] = useState(false)
  const actions = manager && (
    <>
      <NewPatternMenu onEdit={setEdited} />
      <Button variant="default" onClick={() => setEdited({ dictionary: { kind: 'phrases', name: '', phrases: [] } })}>
        {t('newList')}
      </Button>
      <Button leftSection={<IconUpload size={16} />} onClick={() => setUploading(true)}>
        {t('upload')}
      </Button>
    </>
  )
  return (
    <Page title={t('title')} text={t('about')} actions={actions}>
      <Loaded query={list}>
        {summaries =>
          summaries.length === 0 ? (
            <EmptyState icon={IconBook2} title={t('none')} text={t(manager ? 'noneText' : 'noneForAnnotator')} />
          ) : (
            <Paper withBorder>
              <Table layout="fixed" horizontalSpacing="md">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w="24%">{t('name')}</Table.Th>
                    <Table.Th w="20%">{t('suggests')}</Table.Th>
                    <Table.Th>{t('content')}</Table.Th>
                    <Table.Td w={124} />
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {summaries.map(summary => (
                    <Row key={summary.id} summary={summary} onEdit={setEdited} />
                  ))}
                </Table.Tbody>
              </Table>
            </Paper>
          )
        }
      </Loaded>
      {edited && <DictionaryDialog edited={edited} onClose={() => setEdited(undefined)} />}
      {uploading && <UploadDialog onClose={() => setUploading(false)} />}
    </Page>
  )
}
