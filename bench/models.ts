// The models' scores on public corpora, in four parts that `--only` can name.
import type { Benchmark, Figure } from './benchmark.ts'
import { checkpointFigures } from './models/checkpoint.ts'
import { comparisonFigures } from './models/comparison.ts'
import { jointFigures, paperFigures } from './models/yardstick.ts'

const parts = { cec: checkpointFigures, joint: jointFigures, papers: paperFigures, table: comparisonFigures }

export const benchmark: Benchmark = async context => {
  const figures: Figure[] = []
  for (const [name, run] of Object.entries(parts)) if (context.wants(name)) figures.push(...(await run(context)))
  return figures
}
