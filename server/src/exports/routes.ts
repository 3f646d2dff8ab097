import { exportOptions } from '#api'
import { fileTypeOf, schemaFileText, WRITE_FORMATS } from '#formats'
import { fail } from '#messages'
import { blindDocuments, viewerOf } from '../documents/blindness.ts'
import { parseQuery } from '../http/errors.ts'
import { fileStem } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { sendWritten } from './send.ts'
import { isSplit } from './write.ts'

export const exportFormats = [...WRITE_FORMATS, 'schema'] as const

export const checkedFormat = (format: string) =>
  WRITE_FORMATS.find(known => known === format) ??
  fail('request.unknownFormat', { format, known: WRITE_FORMATS.join(', ') })

export const exportRoutes = {
  summary: api.exports.summary.handler(({ input, context: { app, caller }, signal }) => {
    if (input.format === 'schema') return { documents: 0, lines: 0, marks: 0, leftOut: [] }
    const format = checkedFormat(input.format)
    return app.tasks.run('summarizeExport', { ...input, format, viewer: viewerOf(caller, app.now()) }, signal)
  }),

  blind: api.exports.blind.handler(async ({ context: { app, caller } }) => ({
    documents: await blindDocuments(app, caller),
  })),

  progress: api.exports.progress.handler(async ({ context: { app, caller } }) => ({
    bytes: await app.preparations.bytesWritten(caller),
  })),

  cancel: api.exports.cancel.handler(({ context: { app, caller } }) => app.preparations.cancel(caller)),
}

export async function downloadExport(call: TransferCall) {
  const { app, request, response, caller } = call
  const { project } = caller
  const options = parseQuery(exportOptions, { ...request.query, projectId: project.id })
  const stem = fileStem(project.name)
  if (options.format === 'schema')
    return void response.attachment(`${stem}.schema.json`).send(schemaFileText(await loadSchema(app.db, project)))

  const format = checkedFormat(options.format)
  const { extension, mediaType } = isSplit(options)
    ? { extension: 'zip', mediaType: 'application/zip' }
    : fileTypeOf(format)
  const name = format === extension ? `${stem}.${extension}` : `${stem}.${format}.${extension}`
  await sendWritten(call, { name, mediaType }, (path, signal) =>
    app.tasks.run('writeExport', { ...options, format, path, viewer: viewerOf(caller, app.now()) }, signal),
  )
}
