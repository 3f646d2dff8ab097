import type { Inputs, Project } from '#api'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { api } from './client.ts'
import { useProject } from './project.ts'
import { useAction } from './use-action.ts'

type Changes = Omit<Inputs['projects']['update'], 'projectId'>

/** For fields that save themselves: `project` shows a change while it is on its way. */
export function useProjectUpdate() {
  const common = useCommonText()
  const saved = useProject()
  const { mutate, isPending, variables } = useAction(
    (changes: Changes) => api.projects.update({ projectId: saved.id, ...changes }),
    { onSuccess: () => notifyDone(common('saved')) },
  )
  const project: Project = isPending
    ? { ...saved, ...variables, settings: { ...saved.settings, ...variables.settings } }
    : saved
  return { project, update: mutate }
}
