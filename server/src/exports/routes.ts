import * as z from 'zod'
import { exportOptions } from '#api'
import { fileTypeOf, schemaFileText, WRITE_FORMATS } from '#formats'
import { fail } from '#messages'
import { blindDocuments, viewerOf } from '../documents/blindness.ts'
import { fileStem, sendFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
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

export async function downloadExport({ app, request, response, caller, signal }: TransferCall) {
  const { project } = caller
  const { data: options, error } = exportOptions.safeParse({ ...request.query, projectId: project.id })
  if (!options) fail('request.invalid', { reason: z.prettifyError(error) })
  const stem = fileStem(project.name)
  if (options.format === 'schema')
    return void response.attachment(`${stem}.schema.json`).send(schemaFileText(await loadSchema(app.db, project)))

  const format = checkedFormat(options.format)
  await withScratchFile(app, async path => {
    const job = { ...options, format, path, viewer: viewerOf(caller, app.now()) }
    const written = await app.preparations.run(caller, path, cancelled =>
      app.tasks.run('writeExport', job, AbortSignal.any([signal, cancelled])),
    )
    if (!written) fail('export.cancelled')
    const { extension, mediaType } = isSplit(options)
      ? { extension: 'zip', mediaType: 'application/zip' }
      : fileTypeOf(format)
    const name = format === extension ? `${stem}.${extension}` : `${stem}.${format}.${extension}`
    // Compression would take away the length, from which a browser shows progress.
    response.setHeader('cache-control', 'no-store, no-transform')
    await sendFile(response.attachment(name).type(mediaType), path)
  })
}
