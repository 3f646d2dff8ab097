/** One measured figure. `target` and `met` are null where nothing is promised. */
export interface Figure {
  readonly name: string
  readonly value: number
  readonly unit: string
  readonly target: number | null
  readonly met: boolean | null
}

export interface BenchContext {
  /** A path within the folder of public corpora. Throws, saying how to name that folder, if it is not there. */
  corpus(...path: string[]): string
  /** An empty folder, removed after the run. */
  readonly scratch: string
  /** Progress, on standard error. */
  log(message: string): void
  /** Whether `--only` names the part. True for every part without that option. */
  wants(part: string): boolean
  /** The folder that `--rows` names. */
  readonly rows?: string
  /** The result that `rows` holds under the name, or else that of `work`, which is then kept there as JSON. */
  saved<Row>(name: string, work: () => Promise<Row>): Promise<Row>
}

/** The export `benchmark` of `bench/NAME.ts`. */
export type Benchmark = (context: BenchContext) => Promise<Figure[]>

export const measured = (name: string, value: number, unit: string): Figure => ({
  name,
  value,
  unit,
  target: null,
  met: null,
})

export const atLeast = (name: string, value: number, unit: string, target: number): Figure => ({
  ...measured(name, value, unit),
  target,
  met: value >= target,
})

export const atMost = (name: string, value: number, unit: string, target: number): Figure => ({
  ...measured(name, value, unit),
  target,
  met: value <= target,
})

/** The result of some work, and how long it took. */
export async function timed<Result>(work: () => Result | Promise<Result>) {
  const start = performance.now()
  const result = await work()
  return { result, seconds: (performance.now() - start) / 1000 }
}
