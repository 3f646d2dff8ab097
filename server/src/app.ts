import type { Logger } from 'pino'
import type { Auth } from './accounts/auth.ts'
import type { Throttle } from './accounts/throttle.ts'
import type { Database } from './database/tables.ts'
import type { Lexicons } from './dictionaries/lexicons.ts'
import type { Preparations } from './exports/preparations.ts'
import type { ImportRunner } from './imports/runner.ts'
import type { Drafter } from './llm/drafter.ts'
import type { TaskPool } from './tasks/pool.ts'
import type { PartFiles } from './training/parts.ts'

export interface OidcOptions {
  /** The provider's address, under which `/.well-known/openid-configuration` is found. */
  readonly issuer: string
  readonly clientId: string
  readonly clientSecret?: string
  /** What the sign-in button calls it. */
  readonly name: string
}

export interface ServerOptions {
  readonly dataDir: string
  /** 0 picks a free one. */
  readonly port: number
  /** Loopback if absent. */
  readonly host?: string
  /** The address that people open, if the server is behind a proxy or has a DNS name. */
  readonly url?: string
  /** The encoder of new projects, in place of their language's default. */
  readonly encoder?: string
  /** Node's arguments for running the `spanloop` command, with which the local trainer is started. None if absent. */
  readonly trainerCommand?: readonly string[]
  /** Node's arguments for running a task process, if its file is not in its usual place. */
  readonly taskCommand?: readonly string[]
  /** The built studio, if it is not in its usual place. */
  readonly studioDir?: string
  /** How many daily backups to keep. With 0 none is made, not even before an upgrade. */
  readonly backups?: number
  readonly oidc?: OidcOptions
  /** The time in milliseconds, by which reservations, leases and links expire. */
  readonly now?: () => number
  readonly logLevel?: string
}

/** What a running server's features share. */
export interface App {
  readonly options: ServerOptions
  readonly db: Database
  readonly auth: Auth
  readonly throttle: Throttle
  readonly tasks: TaskPool
  /** For tasks that run a model. They have the lowest priority. */
  readonly modelTasks: TaskPool
  readonly imports: ImportRunner
  readonly preparations: Preparations
  readonly parts: PartFiles
  readonly lexicons: Lexicons
  readonly drafter: Drafter
  /** For files that a restart may delete. */
  readonly scratchDir: string
  /** Opens `session.setup` for as long as there is no account. */
  readonly setupToken: string
  readonly log: Logger
  readonly now: () => number
}
