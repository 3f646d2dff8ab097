import { useQuery } from '@tanstack/react-query'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { ImportedWork } from './imported-work.tsx'
import { People } from './people.tsx'
import { SecondPass, Sharing } from './sharing.tsx'
import { useText } from './strings.ts'

export function TeamPage() {
  const t = useText()
  const projectId = useProjectId()
  const members = useQuery(orpc.members.list.queryOptions({ input: { projectId }, refetchInterval: 5000 }))
  return (
    <Page narrow title={t('title')} text={t('text')}>
      <Loaded query={members}>
        {all => (
          <>
            <People members={all} />
            <Sharing people={all.length} />
            <SecondPass />
            <ImportedWork members={all} />
            <Section
              title={t('practice')}
              text={t('practiceText')}
              actions={
                <ButtonLink to="/projects/$projectId/documents" params={{ projectId }} variant="default">
                  {t('chooseDocuments')}
                </ButtonLink>
              }
            />
          </>
        )}
      </Loaded>
    </Page>
  )
}
