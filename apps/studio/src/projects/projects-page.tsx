import { Badge, Button, FileButton, Group, Paper, Progress, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconFolderPlus, IconMail, IconPlus } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Link, useNavigate } from '@tanstack/react-router'
import { lazy, Suspense, useRef, useState } from 'react'
import { type Project, restoreArchive } from '#api'
import type { Language } from '#messages'
import { connection, orpc } from '../api/client.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import classes from './projects.module.css'
import { useText } from './strings.ts'

const NewProjectDialog = lazy(async () => ({ default: (await import('./new-project-dialog.tsx')).NewProjectDialog }))

function ProjectCard({ project: { id, name, description, language, role, progress } }: { project: Project }) {
  const t = useText()
  const common = useCommonText()
  const { complete: done, documents: total } = progress
  return (
    <Link to="/projects/$projectId" params={{ projectId: id }} className={classes.card}>
      <Title order={2} lineClamp={2}>
        {name}
      </Title>
      <Text size="sm" c="dimmed" lineClamp={2}>
        {description}
      </Text>
      <Group gap={6} mt="auto" pt="xs">
        <Text size="xs" c="dimmed" flex={1}>
          {total > 0 ? t('complete', { done, total }) : t('noDocuments')}
        </Text>
        <Badge color="gray">{t(language)}</Badge>
        <Badge color="gray">{common(role)}</Badge>
      </Group>
      <Progress value={total && (100 * done) / total} size="sm" aria-hidden />
    </Link>
  )
}

function DemoCard({ language }: { language: Language }) {
  const t = useText()
  const navigate = useNavigate()
  const create = useAction(async () => (await import('../demo/create-demo.ts')).createDemo(language), {
    onSuccess: ({ projectId, firstDocument }) =>
      navigate({ to: '/projects/$projectId/label', params: { projectId }, search: { document: firstDocument } }),
  })
  return (
    <Paper component="section" withBorder p="md" aria-label={t(`${language}Demo`)}>
      <Group wrap="nowrap" justify="space-between">
        <div>
          <Title order={3}>{t(`${language}Demo`)}</Title>
          <Text size="sm" c="dimmed">
            {t(`${language}DemoText`)}
          </Text>
        </div>
        <Button variant="light" flex="none" loading={create.isPending} onClick={() => create.mutate()}>
          {t('openDemo')}
        </Button>
      </Group>
    </Paper>
  )
}

function RestoreButton() {
  const t = useText()
  const navigate = useNavigate()
  const forget = useRef<() => void>(null)
  const restore = useAction((file: File) => restoreArchive(connection, file).finally(() => forget.current?.()), {
    onSuccess: params => navigate({ to: '/projects/$projectId', params }),
  })
  return (
    <FileButton resetRef={forget} onChange={file => file && restore.mutate(file)}>
      {props => (
        <Button variant="default" loading={restore.isPending} {...props}>
          {t('restore')}
        </Button>
      )}
    </FileButton>
  )
}

export function ProjectsPage() {
  const t = useText()
  const { admin } = useUser()
  const projects = useQuery(orpc.projects.list.queryOptions())
  const [creating, setCreating] = useState(false)
  const newProject = admin && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
      {t('newProject')}
    </Button>
  )
  const empty = admin ? (
    <EmptyState icon={IconFolderPlus} title={t('firstTitle')} text={t('firstText')}>
      {newProject}
    </EmptyState>
  ) : (
    <EmptyState icon={IconMail} title={t('noneTitle')} text={t('noneText')} />
  )
  return (
    <Page
      title={t('projects')}
      actions={
        admin && (
          <>
            <RestoreButton />
            {!!projects.data?.length && newProject}
          </>
        )
      }
    >
      <Loaded query={projects}>
        {all =>
          all.length === 0 ? (
            <Paper withBorder>{empty}</Paper>
          ) : (
            <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
              {all.map(project => (
                <ProjectCard key={project.id} project={project} />
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
      {admin && projects.data && (
        <Stack gap="xs" mt="md">
          <Title order={2}>{t('demos')}</Title>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <DemoCard language="en" />
            <DemoCard language="zh" />
          </SimpleGrid>
        </Stack>
      )}
      <Suspense>{creating && <NewProjectDialog onClose={() => setCreating(false)} />}</Suspense>
    </Page>
  )
}
