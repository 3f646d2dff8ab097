import type { InferContractRouterInputs, InferContractRouterOutputs } from '@orpc/contract'
import { session } from './accounts.ts'
import { adjudication } from './adjudication.ts'
import { agreement } from './agreement.ts'
import { changes } from './changes.ts'
import { comments } from './comments.ts'
import { concordance } from './concordance.ts'
import { dictionaries } from './dictionaries.ts'
import { disputes } from './disputes.ts'
import { documents } from './documents.ts'
import { explore } from './explore.ts'
import { exporting } from './exports.ts'
import { history } from './history.ts'
import { imports } from './imports.ts'
import { lab } from './lab.ts'
import { learning } from './learning.ts'
import { llm } from './llm.ts'
import { invitations, members } from './members.ts'
import { predictions } from './predictions.ts'
import { projects, schema } from './projects.ts'
import { queue } from './queue.ts'
import { releases } from './releases.ts'
import { rules } from './rules.ts'
import { settings } from './settings.ts'
import { training } from './training.ts'
import { usage } from './usage.ts'
import { tokens, users } from './users.ts'
import { webhooks } from './webhooks.ts'
import { work, workers } from './workers.ts'

/** The studio imports only this value's type: the value would bring the validation library with it. */
export const contract = {
  session,
  users,
  tokens,
  projects,
  schema,
  members,
  invitations,
  imports,
  documents,
  queue,
  changes,
  history,
  comments,
  adjudication,
  training,
  agreement,
  concordance,
  usage,
  learning,
  rules,
  lab,
  dictionaries,
  llm,
  predictions,
  disputes,
  explore,
  exports: exporting,
  releases,
  webhooks,
  settings,
  workers,
  work,
}

export type Inputs = InferContractRouterInputs<typeof contract>
export type Outputs = InferContractRouterOutputs<typeof contract>
