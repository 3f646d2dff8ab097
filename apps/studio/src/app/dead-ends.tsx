import { Button } from '@mantine/core'
import { IconAlertTriangle, IconMapSearch } from '@tabler/icons-react'
import { describe, problemOf } from '#messages'
import { useLanguage } from '../i18n/language.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

function HomeButton() {
  return (
    <Button component="a" href="/" variant="default">
      {useText()('allProjects')}
    </Button>
  )
}

export function NotFoundPage() {
  const t = useText()
  return (
    <EmptyState icon={IconMapSearch} title={t('notFound')} text={t('notFoundText')}>
      <HomeButton />
    </EmptyState>
  )
}

export function ErrorPage({ error }: { error: unknown }) {
  const t = useText()
  return (
    <EmptyState icon={IconAlertTriangle} title={t('failed')} text={describe(problemOf(error), useLanguage())}>
      <Button onClick={() => location.reload()}>{useCommonText()('retry')}</Button>
      <HomeButton />
    </EmptyState>
  )
}
