import { type Response, Router } from 'express'
import type { App } from '../app.ts'

const answer = (response: Response, status: number, text: string) =>
  void response.status(status).set('cache-control', 'no-store').type('text').send(`${text}\n`)

/** For monitors and load balancers, which have no account and may ask by any host name. They reveal nothing else. */
export const probes = ({ db, log }: App): Router =>
  Router()
    .get('/health', (_request, response) => answer(response, 200, 'ok'))
    .get('/ready', async (_request, response) => {
      try {
        await db.selectFrom('projects').select('id').limit(1).execute()
        answer(response, 200, 'ready')
      } catch (error) {
        log.error({ err: error }, 'The database does not answer')
        answer(response, 503, 'not ready')
      }
    })
