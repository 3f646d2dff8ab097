import * as z from 'zod'
import { count, id, name, note, time } from '../shapes.ts'
import { exportOptions, exportSummary } from './exports.ts'
import { inProject, nothing, route } from './route.ts'

const release = z.object({
  id,
  name: z.string(),
  createdAt: time,
  bytes: count,
  sha256: z.string(),
  summary: exportSummary,
})
export type Release = z.infer<typeof release>

export const releases = {
  list: route('manager', 'GET', '/projects/{projectId}/releases', 'List the releases, newest first')
    .input(inProject)
    .output(z.array(release)),

  /** A zip with the data, the schema and a data card, at `releaseAddress`. Later work never changes it. */
  create: route('manager', 'POST', '/projects/{projectId}/releases', 'Freeze an export under a name')
    .input(exportOptions.extend({ name, description: note.optional() }))
    .output(release),

  delete: route('manager', 'DELETE', '/projects/{projectId}/releases/{releaseId}', 'Delete a release')
    .input(inProject.extend({ releaseId: id }))
    .output(nothing),
}
