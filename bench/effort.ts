// What the loop saves an annotator, how soon a new model arrives, and how well wrong labels are found.
import type { Benchmark, Figure } from './benchmark.ts'
import { corruptionFigures } from './effort/corruption.ts'
import { loopFigures } from './effort/loop.ts'
import { updateFigures } from './effort/update.ts'

const parts = { loop: loopFigures, update: updateFigures, corruption: corruptionFigures }

export const benchmark: Benchmark = async context => {
  const figures: Figure[] = []
  for (const [name, measure] of Object.entries(parts))
    if (context.wants(name)) figures.push(...(await measure(context)))
  return figures
}
