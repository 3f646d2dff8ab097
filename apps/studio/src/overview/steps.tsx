import { Group, Stack, Text, ThemeIcon } from '@mantine/core'
import { IconCheck } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { News } from '#api'
import { isLive } from '#core'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { ButtonLink } from '../ui/link.tsx'
import { Section } from '../ui/page.tsx'
import { useText } from './strings.ts'

/** What a manager does to run a project, with the next thing to do standing out. */
export function Steps({ news: { progress, checkpointId } }: { news: News }) {
  const t = useText()
  const projectId = useProjectId()
  const schema = useSchema()
  const { data: members = [] } = useQuery(orpc.members.list.queryOptions({ input: { projectId } }))
  const steps = [
    { page: 'import', done: progress.documents > 0 },
    { page: 'schema', done: schema.labels.some(isLive) },
    { page: 'label', done: progress.finishedByMe > 0 },
    { page: 'models', done: checkpointId !== null },
    { page: 'team', done: members.length > 1 },
    { page: 'export', done: false },
  ] as const
  const next = steps.find(step => !step.done)
  return (
    <Section title={t('steps')}>
      <Stack component="ol" p={0} m={0}>
        {steps.map((step, place) => (
          <Group component="li" key={step.page} wrap="nowrap" aria-current={step === next ? 'step' : undefined}>
            <ThemeIcon
              radius="xl"
              fz="sm"
              fw={600}
              variant={step === next ? 'filled' : 'light'}
              color={step.done ? 'green' : step === next ? 'brand' : 'gray'}
            >
              {step.done ? <IconCheck size={16} role="img" aria-label={t('done')} /> : place + 1}
            </ThemeIcon>
            <Stack gap={0} flex={1}>
              <Text size="sm" fw={550}>
                {t(`${step.page}Title`)}
              </Text>
              <Text size="sm" c="dimmed">
                {t(`${step.page}Text`)}
              </Text>
            </Stack>
            <ButtonLink
              to={`/projects/$projectId/${step.page}`}
              params={{ projectId }}
              size="xs"
              w={116}
              px={0}
              variant={step === next ? 'filled' : 'default'}
            >
              {t(`${step.page}Action`)}
            </ButtonLink>
          </Group>
        ))}
      </Stack>
    </Section>
  )
}
