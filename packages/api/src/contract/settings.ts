import * as z from 'zod'
import { count, described } from '../shapes.ts'
import { encoderChoice, textLanguage } from './projects.ts'
import { route, webAddress } from './route.ts'

const serverSettings = z.object({
  /** A Hugging Face mirror for encoder downloads. */
  hubMirror: webAddress.nullable(),
  /** Lets managers' webhooks reach this machine and its own network. */
  privateWebhooks: z.boolean(),
  /** The same for the language models that managers set up. */
  privateLanguageModels: z.boolean(),
})
export type ServerSettings = z.infer<typeof serverSettings>

const catalogue = z.object({
  encoders: z.array(encoderChoice.extend({ language: textLanguage, default: z.boolean(), downloadBytes: count })),
  importFormats: z.array(z.string()),
  exportFormats: z.array(z.string()),
})
export type Catalogue = z.infer<typeof catalogue>

export const settings = {
  get: route('admin', 'GET', '/settings', "Read the server's settings").output(serverSettings),

  update: route('admin', 'PATCH', '/settings', "Change the server's settings")
    .input(serverSettings.partial())
    .output(serverSettings),

  catalogue: route('signedIn', 'GET', '/catalogue', 'List the encoders and formats on offer').output(catalogue),

  openapi: route('signedIn', 'GET', '/openapi.json', 'This description').output(described<object>('OpenAPI 3.1')),
}
