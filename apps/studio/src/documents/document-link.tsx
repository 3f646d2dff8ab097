import { Anchor, type AnchorProps } from '@mantine/core'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { useProjectId } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { TextLink } from '../ui/link.tsx'
import type { Shown } from './work-dialog.tsx'

const WorkDialog = lazy(() => import('./work-dialog.tsx'))

/** Opens the editor or, if `shown` names someone else as the owner, a view of their work. */
export function DocumentLink({
  shown,
  ...props
}: AnchorProps & { shown: Shown; 'aria-label'?: string; children: ReactNode }) {
  const projectId = useProjectId()
  const me = useUser().id
  const [reading, setReading] = useState(false)
  const { documentId: document, owner = me, mark } = shown
  if (owner === me)
    return (
      <TextLink
        to="/projects/$projectId/label"
        params={{ projectId }}
        search={{ document, mark }}
        dir="auto"
        {...props}
      />
    )
  return (
    <>
      <Anchor component="button" inherit maw="100%" ta="start" dir="auto" onClick={() => setReading(true)} {...props} />
      <Suspense>{reading && <WorkDialog shown={shown} onClose={() => setReading(false)} />}</Suspense>
    </>
  )
}
