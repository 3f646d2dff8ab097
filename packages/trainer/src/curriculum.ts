/** Which passages each training step sees. */
import { type Random, shuffled } from '#core'
import { type Lesson, type LessonPassage, passageOf, type Recipe } from '#models'
import { batchesOf, longestOf, tokensIn } from '#suggest'
import { passageWindows } from './recipes.ts'

/** Cuts at a random place each time, so that any two windows near enough for a relation are sometimes together. */
function passagesOf(lesson: Lesson, random: Random): LessonPassage[] {
  const count = lesson.layout.windows.length
  const passages: LessonPassage[] = []
  for (
    let from = count <= passageWindows ? 0 : -Math.floor(random() * passageWindows);
    from < count;
    from += passageWindows
  )
    passages.push(passageOf(lesson, Math.max(0, from), from + passageWindows))
  return passages
}

/** Passages of like length go together, since the heads pad every window to the longest. */
function epochOf(lessons: readonly Lesson[], { batchTokens }: Recipe, random: Random): LessonPassage[][] {
  const byLength = lessons
    .flatMap(lesson => passagesOf(lesson, random))
    .map(passage => ({ passage, length: longestOf(passage.windows) * (1 + random() / 2) }))
    .sort((a, b) => a.length - b.length)
    .map(({ passage }) => passage)
  return shuffled(batchesOf(byLength, tokensIn, batchTokens), random)
}

/** One batch for each step. The lessons must hold at least one window. */
export function planBatches(lessons: readonly Lesson[], recipe: Recipe, random: Random): LessonPassage[][] {
  let batches = epochOf(lessons, recipe, random)
  const wanted = Math.max(recipe.leastSteps, recipe.epochs * batches.length)
  const steps = Math.min(wanted, Math.max(recipe.mostSteps, (recipe.leastEpochs ?? 1) * batches.length))
  while (batches.length < steps) batches = batches.concat(epochOf(lessons, recipe, random))
  return batches.slice(0, steps)
}
