import { type ChildProcess, spawn } from 'node:child_process'
import { constants, setPriority } from 'node:os'
import { fail, ProblemError, problem } from '#messages'
import { second } from '../durations.ts'
import { taskCommand } from '../installation.ts'
import type { Reply, Request } from './process.ts'
import type { TaskInput, TaskItem, TaskName } from './registry.ts'

interface Profile {
  readonly processes: number
  /** A process that has swollen past this is not kept for the next task, since it would never give the memory back. */
  readonly maxSpareBytes: number
  /** How long a spare process waits for a task. If absent, one is ready from the start and waits for good. */
  readonly spareLife?: number
  readonly priority?: number
  readonly flags: readonly string[]
}

const profiles = {
  reads: {
    processes: 4,
    maxSpareBytes: 250 * 2 ** 20,
    flags: [
      // Tasks make much short-lived garbage, which would otherwise take more memory than what they keep.
      '--max-semi-space-size=8',
      '--heap-growing-percent=30',
      // Most last a second or two, in which V8's background threads and deep inlining cost more than they repay.
      '--v8-pool-size=1',
      '--max-inlined-bytecode-size-cumulative=200',
    ],
  },
  // A spare holds the model that it loaded, which the next task is likely to want.
  models: {
    processes: 2,
    maxSpareBytes: Number.POSITIVE_INFINITY,
    spareLife: 60 * second,
    priority: constants.priority.PRIORITY_LOW,
    flags: [],
  },
} satisfies Record<string, Profile>

/**
 * Runs parsing, reports and other long reads away from the thread that answers annotators. They get processes, not
 * threads, so that one that runs out of memory or is cancelled inside the database driver cannot take the server down.
 */
export class TaskPool {
  private readonly profile: Profile
  private readonly living = new Set<ChildProcess>()
  private readonly waiting: (() => void)[] = []
  private spare: ChildProcess | undefined
  private spareTimer: NodeJS.Timeout | undefined
  private running = 0
  private closed = false

  constructor(
    private readonly dataDir: string,
    use: keyof typeof profiles,
    private readonly command: readonly string[] = taskCommand,
  ) {
    this.profile = profiles[use]
    if (!this.profile.spareLife) this.keep(this.spawn())
  }

  /** The task's values, each computed only when it is asked for. Aborting, or leaving the loop, ends the task. */
  async *stream<Name extends TaskName>(name: Name, input: TaskInput<Name>, signal?: AbortSignal) {
    if (this.running < this.profile.processes) this.running++
    else await new Promise<void>(resolve => this.waiting.push(resolve))
    let child: ChildProcess | undefined
    let reusable = false
    const kill = () => child?.kill('SIGKILL')
    signal?.addEventListener('abort', kill)
    try {
      if (this.closed || signal?.aborted) fail('server.taskDied')
      child = this.spare?.connected ? this.spare : this.spawn()
      this.spare = undefined
      clearTimeout(this.spareTimer)
      for (let request: Request = { name, input }; ; request = 'next') {
        const reply = await ask(child, request)
        reusable = 'problem' in reply || ('done' in reply && reply.bytes < this.profile.maxSpareBytes)
        if ('problem' in reply) throw new ProblemError(reply.problem)
        if (!('value' in reply)) return
        yield reply.value as TaskItem<Name>
      }
    } finally {
      signal?.removeEventListener('abort', kill)
      if (reusable && child && !child.killed && !this.spare) this.keep(child)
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

  private keep(child: ChildProcess) {
    this.spare = child
    if (!this.profile.spareLife) return
    this.spareTimer = setTimeout(() => {
      this.spare = undefined
      child.kill('SIGKILL')
    }, this.profile.spareLife).unref()
  }

  private spawn() {
    const { flags, priority } = this.profile
    const child = spawn(process.execPath, [...flags, ...this.command, this.dataDir], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    if (priority && child.pid) setPriority(child.pid, priority)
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
