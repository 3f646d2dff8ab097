import { groupBy } from '#core'
import { type Problem, problem } from '#messages'
import type { App } from '../app.ts'
import { letOthersIn } from '../database/batches.ts'
import { viewerOf } from '../documents/blindness.ts'
import { findSet } from '../documents/sets.ts'
import { selectDocument } from '../documents/work.ts'
import type { Caller } from '../http/caller.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { type Relabelling, relabelSet } from './relabel.ts'
import { loadRights } from './rights.ts'

const readerOf = (app: App, caller: Caller) => ({ ...viewerOf(caller, app.now()), manager: caller.is('manager') })

export const concordanceRoutes = {
  search: api.concordance.search.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('searchConcordance', { ...input, reader: readerOf(app, caller) }),
  ),

  changeable: api.concordance.changeable.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('listChangeable', { ...input, reader: readerOf(app, caller) }),
  ),

  relabel: api.concordance.relabel.handler(async ({ input, context: { app, caller } }) => {
    const reader = readerOf(app, caller)
    const schema = await loadSchema(app.db, caller.project)
    const refusals = new Map<Relabelling, Problem | null>()
    for (const wanted of groupBy(input.marks, mark => `${mark.documentId} ${mark.owner}`).values()) {
      const { documentId, owner } = wanted[0]!
      const results = await app.db.transaction().execute(async tx => {
        const document = await selectDocument(tx, caller.project, documentId).executeTakeFirst()
        const rights = await loadRights(tx, caller.project, reader, documentId)
        const row = document && rights.changes(document, owner) && (await findSet(tx, documentId, owner))
        if (!document || !row) return wanted.map(() => problem('access.denied'))
        return relabelSet(tx, { schema, document, row, userId: reader.userId, now: reader.now }, wanted)
      })
      for (const [place, mark] of wanted.entries()) refusals.set(mark, results[place]!)
      await letOthersIn()
    }
    return input.marks.map(mark => refusals.get(mark)!)
  }),
}
