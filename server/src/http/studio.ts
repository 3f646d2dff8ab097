import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Router } from 'express'
import staticFiles from 'express-static-gzip'
import { fail } from '#messages'

/** Serves the built studio. Vite names the files in `assets/` by their content, so browsers may keep them for good. */
export function studio(folder: string): Router {
  const router = Router()
  const serve = (root: string, cacheControl: string) =>
    staticFiles(root, {
      enableBrotli: true,
      orderPreference: ['br'],
      index: false,
      serveStatic: { index: false, setHeaders: response => response.setHeader('cache-control', cacheControl) },
    })
  if (!existsSync(join(folder, 'index.html'))) return router.use(() => fail('server.noStudio'))

  router.use('/assets', serve(join(folder, 'assets'), 'public, max-age=31536000, immutable'), () =>
    fail('request.notFound'),
  )
  router.use(serve(folder, 'no-cache'))
  router.get('/{*page}', (_request, response) => {
    response.sendFile('index.html', { root: folder, headers: { 'cache-control': 'no-cache' } })
  })
  return router
}
