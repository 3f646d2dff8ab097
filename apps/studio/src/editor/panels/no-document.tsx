import { Button, Center, Group, Loader, Stack, VisuallyHidden } from '@mantine/core'
import { IconChecks, IconCloudOff, IconFileImport } from '@tabler/icons-react'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import { describe } from '#messages'
import { useHasRole, useNews } from '../../api/project.ts'
import { useLanguage } from '../../i18n/language.ts'
import { EmptyState } from '../../ui/empty-state.tsx'
import { ButtonLink } from '../../ui/link.tsx'
import { useCommonText } from '../../ui/strings.ts'
import { useCommandText } from '../command-strings.ts'
import { useWorkbench } from '../context.ts'
import { useText } from '../strings.ts'
import { Dialogs } from './dialogs.tsx'
import { SaveState } from './save-state.tsx'

const retryMs = 5000

function Explanation() {
  const t = useText()
  const common = useCommonText()
  const command = useCommandText()
  const language = useLanguage()
  const { desk, projectId } = useWorkbench()
  const { idle = 'loading', behind } = useStore(desk.store)
  const manager = useHasRole('manager')
  const total = useNews()?.progress.documents
  const unreachable = typeof idle === 'object' && idle.code.startsWith('server.')
  useEffect(() => {
    const timer = unreachable ? setTimeout(() => desk.advance(), retryMs) : undefined
    return () => clearTimeout(timer)
  }, [desk, unreachable])

  if (idle === 'loading') return <Loader aria-label={common('loading')} role="status" />
  const params = { projectId }
  const back = behind.length > 0 && (
    <Button variant="default" onClick={() => desk.back()}>
      {command('back')}
    </Button>
  )
  const again = (words: string) => (
    <Button variant="default" onClick={() => desk.advance()}>
      {words}
    </Button>
  )
  if (idle !== 'empty')
    return (
      <EmptyState icon={IconCloudOff} title={t('cannotOpen')} text={describe(idle, language)}>
        {back}
        {again(unreachable ? common('retry') : t('toQueue'))}
      </EmptyState>
    )
  if (total === 0)
    return (
      <EmptyState
        icon={IconFileImport}
        title={t('noDocuments')}
        text={t(manager ? 'noDocumentsImport' : 'noDocumentsAsk')}
      >
        {manager && (
          <ButtonLink to="/projects/$projectId/import" params={params}>
            {common('importDocuments')}
          </ButtonLink>
        )}
      </EmptyState>
    )
  return (
    <EmptyState icon={IconChecks} title={t('queueEmpty')} text={t('queueEmptyText')}>
      {back}
      {again(t('checkAgain'))}
      <ButtonLink to="/projects/$projectId/documents" params={params}>
        {t('seeDocuments')}
      </ButtonLink>
    </EmptyState>
  )
}

/** The page while no document is in hand. Unsent work stays in sight. */
export function NoDocument() {
  return (
    <Stack h="100%" gap={0}>
      <VisuallyHidden component="h1">{useText()('title')}</VisuallyHidden>
      <Group h={48} px="md" justify="flex-end">
        <SaveState />
      </Group>
      <Center flex={1}>
        <Explanation />
      </Center>
      <Dialogs />
    </Stack>
  )
}
