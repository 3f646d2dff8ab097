import { type ChildProcess, fork } from 'node:child_process'
import { fail, ProblemError, problem } from '#messages'
import { taskEntry, taskFlags } from '../installation.ts'
import type { Reply, Request } from './process.ts'
import type { TaskInput, TaskItem, TaskName } from './registry.ts'

const maxProcesses = 4
/** A process that a large task has swollen is not kept for the next, since it would never give the memory back. */
const maxSpareBytes = 250 * 2 ** 20

const tuning = [
  // Tasks make much short-lived garbage, which would otherwise take more memory than what they keep.
  '--max-semi-space-size=8',
  '--heap-growing-percent=30',
  // Most last a second or two, in which V8's background threads and deep inlining cost more than they repay.
  '--v8-pool-size=1',
  '--max-inlined-bytecode-size-cumulative=200',
]

/**
 * Runs parsing, reports and other long reads away from the thread that answers annotators. They get processes, not
 * threads, so that one that runs out of memory or is cancelled inside the database driver cannot take the server down.
 */
export class TaskPool {
  private readonly living = new Set<ChildProcess>()
  private readonly waiting: (() => void)[] = []
  private spare: ChildProcess | undefined
  private running = 0
  private closed = false

  constructor(private readonly dataDir: string) {
    this.spare = this.spawn()
  }

  /** The task's values, each computed only when it is asked for. Aborting, or leaving the loop, ends the task. */
  async *stream<Name extends TaskName>(name: Name, input: TaskInput<Name>, signal?: AbortSignal) {
    if (this.running < maxProcesses) this.running++
    else await new Promise<void>(resolve => this.waiting.push(resolve))
    let child: ChildProcess | undefined
    let reusable = false
    const kill = () => child?.kill('SIGKILL')
    signal?.addEventListener('abort', kill)
    try {
      if (this.closed || signal?.aborted) fail('server.taskDied')
      child = this.spare?.connected ? this.spare : this.spawn()
      this.spare = undefined
      for (let request: Request = { name, input }; ; request = 'next') {
        const reply = await ask(child, request)
        reusable = 'problem' in reply || ('done' in reply && reply.bytes < maxSpareBytes)
        if ('problem' in reply) throw new ProblemError(reply.problem)
        if (!('value' in reply)) return
        yield reply.value as TaskItem<Name>
      }
    } finally {
      signal?.removeEventListener('abort', kill)
      if (reusable && !child?.killed && !this.spare) this.spare = child
      else kill()
      const next = this.waiting.shift()
      if (next) next()
      else this.running--
    }
  }

  /** For a task that gives one value. */
  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>, signal?: AbortSignal): Promise<TaskItem<Name>> {
    let last: TaskItem<Name> | undefined
    for await (const value of this.stream(name, input, signal)) last = value
    return last as TaskItem<Name>
  }

  async close() {
    this.closed = true
    const ended = [...this.living].map(child => new Promise(resolve => child.once('exit', resolve).kill('SIGKILL')))
    await Promise.all(ended)
  }

  private spawn() {
    const child = fork(taskEntry, [this.dataDir], {
      execArgv: [...taskFlags, ...tuning],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    const forget = () => this.living.delete(child)
    this.living.add(child.on('exit', forget).on('error', forget))
    return child
  }
}

function ask(child: ChildProcess, request: Request): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const died = () => reject(new ProblemError(problem('server.taskDied')))
    child.once('exit', died).once('message', reply => {
      child.off('exit', died)
      resolve(reply as Reply)
    })
    child.send(request, error => error && died())
  })
}
