import { Anchor, Badge, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { LabError } from '#api'
import type { Schema } from '#core'
import { ERROR_WORDING, type ErrorKind } from '#metrics'
import { Excerpt, MarkedLine } from '../agreement/excerpt.tsx'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { DocumentLink } from '../documents/document-link.tsx'
import { useLanguage } from '../i18n/language.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Loaded } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { SheetView } from '../ui/sheet-view.tsx'
import type { Cell } from './confusion.tsx'
import { useText } from './strings.ts'
import { scoredRuns, type View } from './view.tsx'

const sides = ['gold', 'predicted'] as const

interface Scope {
  view: View
  /** The release's. */
  schema: Schema
}

function useSystemIds({ experiment, system }: View) {
  return { projectId: useProjectId(), experimentId: experiment.id, systemId: system.id }
}

/** The whole document as it was frozen, with the gold beside the prediction. */
function DocumentDialog({ view, schema, item, onClose }: Scope & { item: LabError; onClose(): void }) {
  const t = useText()
  const { error, ...place } = item
  const attempt = useQuery(orpc.lab.document.queryOptions({ input: { ...useSystemIds(view), ...place } }))
  return (
    <Dialog title={item.document} size={1280} onClose={onClose}>
      <Loaded query={attempt}>
        {({ text, current, ...marks }) => (
          <>
            <SimpleGrid cols={2}>
              {sides.map(side => (
                <div key={side}>
                  <Text size="sm" fw={550} mb={4}>
                    {side === 'gold' ? t('gold') : view.system.title}
                  </Text>
                  <SheetView
                    name={t(side)}
                    text={text}
                    schema={schema}
                    marks={marks[side]}
                    focus={error[side]?.mark}
                    height="calc(90dvh - 200px)"
                  />
                </div>
              ))}
            </SimpleGrid>
            {current && (
              <Text size="sm">
                <DocumentLink shown={{ ...current, owner: 'gold' }}>{t('asItIsNow')}</DocumentLink>
              </Text>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  )
}

function ErrorCard({ view, item, onOpen }: { view: View; item: LabError; onOpen(): void }) {
  const t = useText()
  const { document, fold, seed, error } = item
  const place = [
    document,
    view.experiment.sizes.length > 1 && t('foldNumber', { fold: fold + 1 }),
    view.seed === undefined && seed !== null && t('seedNumber', { seed }),
  ]
  return (
    <Paper component="li" withBorder p="sm">
      <Group gap="sm" mb={4} wrap="nowrap">
        <Badge variant="default" flex="none">
          {ERROR_WORDING[error.kind].name[useLanguage()]}
        </Badge>
        <Text size="xs" c="dimmed" flex={1} truncate>
          {place.filter(Boolean).join(' · ')}
        </Text>
        <Anchor component="button" size="sm" flex="none" onClick={onOpen}>
          {t('openDocument')}
        </Anchor>
      </Group>
      <SimpleGrid cols={2}>
        {sides.map(side => {
          const marked = error[side]
          return (
            <div key={side}>
              <Group gap="xs" mih={26}>
                <Text size="sm" c="dimmed">
                  {t(side)}
                </Text>
                {marked?.event && <Text size="sm">{marked.event}</Text>}
                {marked ? <MarkedLine {...marked} /> : <Text size="sm">{t('none')}</Text>}
              </Group>
              <Excerpt {...error.excerpt} marked={marked} />
            </div>
          )
        })}
      </SimpleGrid>
    </Paper>
  )
}

export function ErrorList({ view, schema, kind, cell }: Scope & { kind?: ErrorKind; cell?: Cell }) {
  const t = useText()
  const [page, setPage] = useState<string>()
  const [opened, setOpened] = useState<LabError>()
  const { layer, seed } = view
  const input = { ...useSystemIds(view), layer, seed, kind, ...pagingOf(page) }
  const errors = useQuery({
    queryKey: ['errors', input, cell, scoredRuns(view)],
    queryFn: ({ signal }) => api.lab.errors({ ...input, cell: cell && [...cell] }, { signal }),
    placeholderData: keepPreviousData,
  })
  return (
    <Loaded query={errors}>
      {({ items, total, withheld }) => (
        <>
          <Text size="sm" fw={620}>
            {t('errorCount', { count: total })} · {view.system.title}
          </Text>
          {withheld > 0 && <Text size="sm">{t('withheld', { count: withheld })}</Text>}
          <Stack component="ul" gap="xs" p={0} m={0} style={{ listStyle: 'none' }}>
            {items.map((item, i) => (
              <ErrorCard key={String(i)} view={view} item={item} onOpen={() => setOpened(item)} />
            ))}
          </Stack>
          <Pager page={page} total={total} onChange={setPage} />
          {opened && <DocumentDialog view={view} schema={schema} item={opened} onClose={() => setOpened(undefined)} />}
        </>
      )}
    </Loaded>
  )
}
