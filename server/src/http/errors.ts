import { ORPCError, ValidationError } from '@orpc/server'
import type { Logger } from 'pino'
import * as z from 'zod'
import { limits } from '#api'
import { describe, fail, type Problem, type ProblemCode, ProblemError, problem } from '#messages'

/** Any other problem is the request's fault, and has status 400. */
const statuses: Partial<Record<ProblemCode, number>> = {
  'access.signedOut': 401,
  'access.badToken': 401,
  'account.wrongPassword': 401,
  'access.denied': 403,
  'access.otherSite': 403,
  'access.unknownHost': 403,
  'access.needsSession': 403,
  'document.blind': 403,
  'export.blindFile': 403,
  'request.notFound': 404,
  'change.otherUser': 409,
  'dictionary.changed': 409,
  'import.busy': 409,
  'modelJob.running': 409,
  'run.leaseLost': 409,
  'schema.stale': 409,
  'text.stale': 409,
  'import.tooLarge': 413,
  'predictions.tooMuchText': 413,
  'request.tooLarge': 413,
  'account.tooManyTries': 429,
  'predictions.busy': 429,
  'server.fault': 500,
  'server.taskDied': 500,
}

function describeIssue({ issues: [issue] }: ValidationError): string {
  const path = issue?.path?.map(step => String(typeof step === 'object' ? step.key : step)).join('.')
  return [path, issue?.message].filter(Boolean).join(': ').slice(0, 500)
}

/** The problem to show for anything thrown. The details of a fault go to the log, never to the caller. */
export function publicProblem(error: unknown, log: Logger): Problem {
  if (error instanceof ProblemError && error.problem.code !== 'unexpected') return error.problem
  if (error instanceof ORPCError && error.status === 413)
    return problem('request.tooLarge', { megabytes: limits.requestBytes / 2 ** 20 })
  if (error instanceof ORPCError && error.status < 500)
    return problem('request.invalid', {
      reason: error.cause instanceof ValidationError ? describeIssue(error.cause) : error.message,
    })
  // The router and the static files refuse malformed addresses in this way.
  if (error instanceof URIError || (error instanceof Error && 'expose' in error && error.expose))
    return problem('request.invalid', { reason: error.message })
  log.error({ err: error }, 'Unexpected fault')
  return problem('server.fault')
}

/** Every failure is answered as `{ code, status, message, data }`, where `data` is the problem. */
class Answer extends ORPCError<string, Problem> {}

/** For whatever was thrown while a request's body was being read. */
export const unreadable = (error: unknown) =>
  error instanceof ORPCError ? error : new ORPCError('BAD_REQUEST', { message: (error as Error).message })

export function toAnswer(error: unknown, log: Logger): Answer {
  if (error instanceof Answer) return error
  const data = publicProblem(error, log)
  return new Answer(data.code, { status: statuses[data.code] ?? 400, message: describe(data), data })
}

export const found = <Value>(value: Value | undefined): Value => value ?? fail('request.notFound')

/** For a route that carries a file, whose query the contract does not check. */
export function parseQuery<Query>(shape: z.ZodType<Query>, query: unknown): Query {
  const parsed = shape.safeParse(query)
  return parsed.success ? parsed.data : fail('request.invalid', { reason: z.prettifyError(parsed.error) })
}
