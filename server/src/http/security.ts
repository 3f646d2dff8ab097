import { isIP } from 'node:net'
import { hostname } from 'node:os'
import type { RequestHandler } from 'express'
import helmet from 'helmet'
import { fail } from '#messages'
import type { ServerOptions } from '../app.ts'

/**
 * The two cross-origin policies let the studio's WebAssembly use threads. Nothing here asks for HTTPS, because a lab
 * opens the studio by a plain address on its own network.
 */
export const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
      workerSrc: ["'self'", 'blob:'],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'self'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  crossOriginEmbedderPolicy: { policy: 'require-corp' },
  crossOriginOpenerPolicy: { policy: 'same-origin' },
  strictTransportSecurity: false,
})

/**
 * Refuses a DNS name that the server was not told of, which is how a foreign page reaches a private address, and any
 * write that a browser makes on behalf of another origin.
 */
export function sameSiteOnly({ host, url }: ServerOptions): RequestHandler {
  const stated = url ? new URL(url) : undefined
  const names = new Set(
    ['localhost', hostname(), `${hostname()}.local`, host, stated?.hostname].map(name => name?.toLowerCase()),
  )
  return (request, _response, next) => {
    const { host: asked = '', origin } = request.headers
    const name = asked
      .replace(/:\d+$/, '')
      .replace(/^\[|\]$/g, '')
      .toLowerCase()
    if (!isIP(name) && !names.has(name)) fail('access.unknownHost', { host: name })

    const site = request.headers['sec-fetch-site']
    const ownOrigin = origin === undefined || [`http://${asked}`, `https://${asked}`, stated?.origin].includes(origin)
    const trusted = site ? site === 'same-origin' || site === 'none' : ownOrigin
    if (!trusted && request.method !== 'GET' && request.method !== 'HEAD') fail('access.otherSite')
    next()
  }
}
