import { OpenAPIHandler } from '@orpc/openapi/node'
import { BodyLimitPlugin, RPCHandler } from '@orpc/server/node'
import { experimental_ZodSmartCoercionPlugin as CoercionPlugin } from '@orpc/zod/zod4'
import compression from 'compression'
import express, { type ErrorRequestHandler, type Express, Router } from 'express'
import { limits, transfers } from '#api'
import { fail } from '#messages'
import type { App } from '../app.ts'
import { builtStudio } from '../installation.ts'
import { router, transferHandlers } from '../router.ts'
import { authorize } from './caller.ts'
import { toAnswer, unreadable } from './errors.ts'
import type { TransferHandlers } from './implement.ts'
import { probes } from './probes.ts'
import { sameSiteOnly, securityHeaders } from './security.ts'
import { studio } from './studio.ts'

function apiRoutes(app: App): Router {
  const routes = Router()
  routes.use((_request, response, next) => {
    response.setHeader('cache-control', 'no-store')
    next()
  })
  routes.use(compression({ level: 1, threshold: 8192 }))

  for (const [name, { method, path, access }] of Object.entries(transfers)) {
    routes[method.toLowerCase() as Lowercase<typeof method>](
      path.replace(/\{(\w+)\}/g, ':$1'),
      async (request, response) => {
        const gone = new AbortController()
        response.once('close', () => gone.abort())
        const params = request.params as Record<string, string>
        const caller = await authorize({ app, request, response }, access, params.projectId)
        await transferHandlers[name as keyof TransferHandlers]({
          app,
          request,
          response,
          caller,
          params,
          signal: gone.signal,
        })
      },
    )
  }

  const mapErrors =
    (map: (error: unknown) => unknown) =>
    <Result>({ next }: { next(): Promise<Result> }) =>
      next().catch(error => Promise.reject(map(error)))
  const bodyLimit = () => new BodyLimitPlugin({ maxBodySize: limits.requestBytes })
  const options = () => ({
    // The first sees what a handler throws, and the second also what goes wrong in reading the request.
    clientInterceptors: [mapErrors(error => toAnswer(error, app.log))],
    interceptors: [mapErrors(error => toAnswer(unreadable(error), app.log))],
  })
  const byName = new RPCHandler(router, { ...options(), plugins: [bodyLimit()] })
  const byPath = new OpenAPIHandler(router, { ...options(), plugins: [bodyLimit(), new CoercionPlugin()] })
  routes.use(async (request, response) => {
    const context = { app, request, response }
    const { matched } = request.path.startsWith('/rpc/')
      ? await byName.handle(request, response, { prefix: '/api/rpc', context })
      : await byPath.handle(request, response, { prefix: '/api', context })
    if (!matched) fail('request.notFound')
  })
  return routes
}

export function createHandler(app: App): Express {
  const answerFailure: ErrorRequestHandler = (error, request, response, _next) => {
    if (response.headersSent || request.socket.destroyed) return void response.destroy()
    const answer = toAnswer(error, app.log)
    response.status(answer.status).removeHeader('content-disposition')
    if (request.originalUrl.startsWith('/api/')) response.type('json').json(answer.toJSON())
    else response.type('text').send(answer.message)
  }
  return express()
    .set('trust proxy', app.options.url ? 'loopback' : false)
    .use(probes(app))
    .use(securityHeaders, sameSiteOnly(app.options))
    .use('/api', apiRoutes(app))
    .use(studio(app.options.studioDir ?? builtStudio))
    .use(answerFailure)
}
