import type { InferContractRouterInputs, InferContractRouterOutputs } from '@orpc/contract'
import { session } from './accounts.ts'
import { agreement } from './agreement.ts'
import { changes } from './changes.ts'
import { documents } from './documents.ts'
import { exporting } from './exports.ts'
import { imports } from './imports.ts'
import { invitations, members } from './members.ts'
import { projects, schema } from './projects.ts'
import { queue } from './queue.ts'
import { settings } from './settings.ts'
import { training } from './training.ts'
import { work, workers } from './workers.ts'

/** The studio imports only this value's type: the value would bring the validation library with it. */
export const contract = {
  session,
  projects,
  schema,
  members,
  invitations,
  imports,
  documents,
  queue,
  changes,
  training,
  agreement,
  exports: exporting,
  settings,
  workers,
  work,
}

export type Inputs = InferContractRouterInputs<typeof contract>
export type Outputs = InferContractRouterOutputs<typeof contract>
