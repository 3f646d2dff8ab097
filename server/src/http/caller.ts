import type { Request, Response } from 'express'
import { type Access, hasRole, type Role, type User } from '#api'
import { fail } from '#messages'
import { sessionUser } from '../accounts/auth.ts'
import { findToken, findUser } from '../accounts/users.ts'
import type { App } from '../app.ts'
import type { Row } from '../database/tables.ts'
import { loadProject, type ProjectRecord, roleIn } from '../projects/store.ts'
import { sha256 } from '../secrets.ts'
import { found } from './errors.ts'

export interface Exchange {
  readonly app: App
  readonly request: Request
  readonly response: Response
}

interface Identity {
  readonly user?: User
  readonly worker?: Row<'workers'>
  readonly project?: ProjectRecord
  readonly role?: Role
}

/** Who is calling. Asking for something that the route's permission does not establish is refused. */
export class Caller {
  constructor(private readonly identity: Identity) {}

  get userIfAny() {
    return this.identity.user
  }
  get user() {
    return this.identity.user ?? fail('access.signedOut')
  }
  get worker() {
    return this.identity.worker ?? fail('access.denied')
  }
  get project() {
    return this.identity.project ?? fail('access.denied')
  }
  get role() {
    return this.identity.role ?? fail('access.denied')
  }
  is(needed: Role) {
    return hasRole(this.role, needed)
  }
}

async function identify(exchange: Exchange): Promise<Identity> {
  const { db, now } = exchange.app
  const token = exchange.request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1]
  if (token === undefined) return { user: await sessionUser(exchange) }
  const worker = await db.selectFrom('workers').selectAll().where('hash', '=', sha256(token)).executeTakeFirst()
  if (worker) return { worker }
  const personal = await findToken(db, 'personal', token, now())
  return { user: (personal && (await findUser(db, personal.userId))) ?? fail('access.badToken') }
}

/** The one check that stands before every route. To an outsider, a project looks as if it did not exist. */
export async function authorize(exchange: Exchange, access: Access, projectId: unknown): Promise<Caller> {
  const { user, worker } = await identify(exchange)
  if (access === 'public') return new Caller({ user })
  if (!user && !worker) fail('access.signedOut')
  if (access === 'worker') return worker ? new Caller({ worker }) : fail('access.denied')
  if (!user || (access === 'admin' && !user.admin)) fail('access.denied')
  if (access === 'signedIn' || access === 'admin') return new Caller({ user })

  const { db } = exchange.app
  if (typeof projectId !== 'string') fail('request.notFound')
  const role = found(await roleIn(db, projectId, user))
  const project = await loadProject(db, projectId)
  if (project.hidden) fail('request.notFound')
  return hasRole(role, access) ? new Caller({ user, project, role }) : fail('access.denied')
}
