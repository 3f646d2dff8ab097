import { graphExport } from '#api'
import { sendWritten } from '../exports/send.ts'
import { parseQuery } from '../http/errors.ts'
import { fileStem } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadAliases, putAlias } from './aliases.ts'
import { viewed } from './viewed.ts'

export const exploreRoutes = {
  fields: api.explore.fields.handler(({ input, context, signal }) =>
    context.app.tasks.run('listFields', input, signal),
  ),

  corpus: api.explore.corpus.handler(({ input, context, signal }) =>
    context.app.tasks.run('describeCorpus', viewed(input, context), signal),
  ),

  counts: api.explore.counts.handler(({ input, context, signal }) =>
    context.app.tasks.run('countCollection', viewed(input, context), signal),
  ),

  graph: api.explore.graph.handler(({ input, context, signal }) =>
    context.app.tasks.run('viewGraph', viewed(input, context), signal),
  ),

  evidence: api.explore.evidence.handler(({ input, context, signal }) =>
    context.app.tasks.run('findEvidence', viewed(input, context), signal),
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
    call.app.tasks.run('writeGraph', { ...viewed(options, call), path }, signal),
  )
}
