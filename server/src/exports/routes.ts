import * as z from 'zod'
import { exportOptions } from '#api'
import { fileTypeOf, schemaFileText, WRITE_FORMATS } from '#formats'
import { fail } from '#messages'
import { viewerOf } from '../documents/blindness.ts'
import { fileStem, sendFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'

export const exportFormats = [...WRITE_FORMATS, 'schema'] as const

const checkedFormat = (format: string) =>
  exportFormats.find(known => known === format) ??
  fail('request.unknownFormat', { format, known: exportFormats.join(', ') })

export const exportRoutes = {
  summary: api.exports.summary.handler(({ input, context: { app, caller } }) => {
    const format = checkedFormat(input.format)
    if (format === 'schema') return { documents: 0, lines: 0, marks: 0, leftOut: [] }
    return app.tasks.run('summarizeExport', { ...input, format, viewer: viewerOf(caller, app.now()) })
  }),
}

export async function downloadExport({ app, request, response, caller }: TransferCall) {
  const { project } = caller
  const { data: options, error } = exportOptions.safeParse({ ...request.query, projectId: project.id })
  if (!options) fail('request.invalid', { reason: z.prettifyError(error) })
  const format = checkedFormat(options.format)
  const stem = fileStem(project.name)
  if (format === 'schema')
    return void response.attachment(`${stem}.schema.json`).send(schemaFileText(await loadSchema(app.db, project)))

  await withScratchFile(app, async path => {
    await app.tasks.run('writeExport', { ...options, format, path, viewer: viewerOf(caller, app.now()) })
    const { extension, mediaType } = fileTypeOf(format)
    const name = format === extension ? `${stem}.${extension}` : `${stem}.${format}.${extension}`
    await sendFile(response.attachment(name).type(mediaType), path)
  })
}
