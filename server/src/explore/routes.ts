import { graphExport } from '#api'
import type { App } from '../app.ts'
import { viewerOf } from '../documents/blindness.ts'
import { sendWritten } from '../exports/send.ts'
import type { Caller } from '../http/caller.ts'
import { parseQuery } from '../http/errors.ts'
import { fileStem } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadAliases, putAlias } from './aliases.ts'

const scoped = <Input>(input: Input, { app, caller }: { app: App; caller: Caller }) => ({
  ...input,
  viewer: viewerOf(caller, app.now()),
})

export const exploreRoutes = {
  fields: api.explore.fields.handler(({ input, context, signal }) =>
    context.app.tasks.run('listFields', input, signal),
  ),

  corpus: api.explore.corpus.handler(({ input, context, signal }) =>
    context.app.tasks.run('describeCorpus', scoped(input, context), signal),
  ),

  counts: api.explore.counts.handler(({ input, context, signal }) =>
    context.app.tasks.run('countCollection', scoped(input, context), signal),
  ),

  graph: api.explore.graph.handler(({ input, context, signal }) =>
    context.app.tasks.run('viewGraph', scoped(input, context), signal),
  ),

  evidence: api.explore.evidence.handler(({ input, context, signal }) =>
    context.app.tasks.run('findEvidence', scoped(input, context), signal),
  ),

  aliases: api.explore.aliases.handler(({ input, context: { app } }) => loadAliases(app.db, input.projectId)),

  putAlias: api.explore.putAlias.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(tx => putAlias(tx, input)),
  ),

  removeAlias: api.explore.removeAlias.handler(async ({ input: { projectId, id }, context: { app } }) => {
    await app.db.deleteFrom('aliases').where('projectId', '=', projectId).where('id', '=', id).execute()
  }),
}

const graphFiles = {
  graphml: { ending: 'graphml', mediaType: 'application/graphml+xml' },
  neo4j: { ending: 'neo4j.zip', mediaType: 'application/zip' },
}

export async function downloadGraph(call: TransferCall) {
  const { project } = call.caller
  const options = parseQuery(graphExport, { ...call.request.query, projectId: project.id })
  const { ending, mediaType } = graphFiles[options.format]
  await sendWritten(call, { name: `${fileStem(project.name)}.${ending}`, mediaType }, (path, signal) =>
    call.app.tasks.run('writeGraph', { ...scoped(options, call), path }, signal),
  )
}
