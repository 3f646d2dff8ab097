import { Checkbox } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useText } from './strings.ts'

/**
 * A manager who also labels chooses whether a download may show them other people's answers. `choice` is the box for
 * that, if there is anything to choose, and `blocked` says that a release or an archive would be refused.
 */
export function useUnblinding() {
  const t = useText()
  const [include, setInclude] = useState(false)
  const count = useQuery(orpc.exports.blind.queryOptions({ input: { projectId: useProjectId() } })).data?.documents ?? 0
  return {
    blind: include ? ('include' as const) : undefined,
    blocked: count > 0 && !include,
    choice: count > 0 && (
      <Checkbox
        label={t('unblind', { count })}
        description={t('unblindText')}
        checked={include}
        onChange={event => setInclude(event.currentTarget.checked)}
      />
    ),
  }
}
