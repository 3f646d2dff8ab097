import { Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { ButtonLink, TextLink } from '../ui/link.tsx'
import { Section } from '../ui/page.tsx'
import { useText } from './strings.ts'

/** What annotators have flagged for a reviewer. Renders nothing while there is none. */
export function Questions() {
  const t = useText()
  const params = { projectId: useProjectId() }
  const { data } = useQuery(orpc.comments.flagged.queryOptions({ input: { ...params, limit: 5 } }))
  if (!data?.total) return null
  return (
    <Section
      title={t('questions')}
      actions={
        <ButtonLink
          to="/projects/$projectId/documents"
          params={params}
          search={{ state: 'flagged' }}
          size="xs"
          variant="default"
        >
          {t('allQuestions', { count: data.total })}
        </ButtonLink>
      }
    >
      {data.items.map(({ id, text, author, documentId, documentNumber }) => (
        <div key={id}>
          <Text size="sm" lineClamp={2} dir="auto">
            {text}
          </Text>
          <TextLink to="/projects/$projectId/label" params={params} search={{ document: documentId }} fz="xs">
            {t('askedOn', { name: author.name, number: documentNumber })}
          </TextLink>
        </div>
      ))}
    </Section>
  )
}
