import { fail } from '#messages'
import { sendFile, withScratchFile } from '../http/files.ts'
import type { TransferCall } from '../http/implement.ts'

/** Has a file written, which the caller can watch and cancel, and sends it once it is whole. */
export const sendWritten = (
  { app, response, caller, signal }: TransferCall,
  { name, mediaType }: { name: string; mediaType: string },
  write: (path: string, signal: AbortSignal) => Promise<unknown>,
) =>
  withScratchFile(app, async path => {
    const written = await app.preparations.run(caller, path, cancelled =>
      write(path, AbortSignal.any([signal, cancelled])),
    )
    if (!written) fail('export.cancelled')
    // Compression would take away the length, from which a browser shows progress.
    response.setHeader('cache-control', 'no-store, no-transform')
    await sendFile(response.attachment(name).type(mediaType), path)
  })
