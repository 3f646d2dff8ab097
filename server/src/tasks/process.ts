// The entry of a task process. It runs one task at a time, each against a snapshot of the database.
import { type Problem, ProblemError, problem } from '#messages'
import { openDatabase } from '../database/open.ts'
import type { Database } from '../database/tables.ts'
import { type TaskName, tasks } from './registry.ts'

export type Request = { name: TaskName; input: unknown } | 'next'
export type Reply = { value: unknown } | { problem: Problem } | { done: true; bytes: number }

type Task = (db: Database, input: unknown) => Promise<unknown> | AsyncIterable<unknown>

const db = openDatabase(process.argv[2]!, 'read')
let running: AsyncGenerator<unknown>

async function* run(task: Task, input: unknown) {
  const snapshot = await db.startTransaction().execute()
  try {
    const result = task(snapshot, input)
    if (Symbol.asyncIterator in result) yield* result
    else yield await result
  } finally {
    await snapshot.rollback().execute()
  }
}

async function answer(request: Request): Promise<Reply> {
  try {
    if (request !== 'next') running = run(tasks[request.name] as Task, request.input)
    const { done, value } = await running.next()
    return done ? { done, bytes: process.memoryUsage.rss() } : { value }
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem }
    return { problem: problem('unexpected', { reason: (error as Error).stack ?? String(error) }) }
  }
}

process.on('message', async request => process.send!(await answer(request as Request)))
process.on('disconnect', () => process.exit())
