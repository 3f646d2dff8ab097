/** What it takes to label each round's documents: by hand, with the lexicon alone, and with the model too. */
import { type Example, indexText, reviewSuggestions, type SheetContext } from '#core'
import { type Assistant, type GestureCounts, labelDocument, sumGestures } from '#learning'
import {
  firstFindings,
  type Hints,
  isDueAfresh,
  Lexicon,
  type LexiconLesson,
  type Model,
  mergeSuggestions,
  neighbours,
  unseenNodes,
  withLinks,
} from '#suggest'
import type { JobSurroundings } from '../run-job.ts'
import { type PlacedExample, type Round, type Simulation, withModel } from './replay.ts'

export const arms = ['manual', 'lexicon', 'assisted'] as const
export type ByArm<Value> = Record<(typeof arms)[number], Value>

/** Suggests as the editor does: the model reads the text once, and then links each span that comes from elsewhere. */
async function assistantFor(context: SheetContext, text: string, hints: Hints, model?: Model): Promise<Assistant> {
  const { schema } = context
  if (!model) return async set => mergeSuggestions(schema, { hints }, set)
  const source = model.manifest.parts.spanHead.hash
  let findings = firstFindings(source, 0, [], await model.suggest(text, { schema, forAnnotators: true }))
  return async set => {
    for (;;) {
      const sources = mergeSuggestions(schema, { hints, findings }, set)
      const { index } = reviewSuggestions(context, set, sources)
      const fresh = unseenNodes(findings, index.values())
      if (fresh.length === 0) return sources
      const given = neighbours(index.values(), fresh)
      const links = await model.suggest(text, { schema, given, find: [], forAnnotators: true })
      findings = withLinks(findings, source, fresh, given, links)
    }
  }
}

const contextOf = ({ schema }: Simulation, { text }: Example) => ({ schema, textLength: indexText(text).length })

/** One annotator in a project of their own, whose lexicon learns from each document that they finish. */
class AssistedWork {
  private readonly lessons: LexiconLesson[] = []
  private learnedInOneGo = 0
  private lexicon: Lexicon

  constructor(private readonly simulation: Simulation) {
    this.lexicon = new Lexicon(simulation.schema)
  }

  private learn(lesson: LexiconLesson) {
    const count = this.lessons.push(lesson)
    if (isDueAfresh(this.learnedInOneGo, count - this.learnedInOneGo)) {
      this.lexicon = new Lexicon(this.simulation.schema).learn(this.lessons)
      this.learnedInOneGo = count
    } else this.lexicon.learn([lesson])
  }

  async label(documents: readonly PlacedExample[], model?: Model): Promise<GestureCounts> {
    const all: GestureCounts[] = []
    for (const document of documents) {
      const { text, marks, split } = document
      const context = contextOf(this.simulation, document)
      const assistant = await assistantFor(context, text, this.lexicon.hints(text), model)
      const { set, counts } = await labelDocument(context, marks, assistant)
      if (split === 'train') this.learn({ text, marks: set.marks, verdicts: set.verdicts })
      all.push(counts)
    }
    return sumGestures(all)
  }
}

/** Gives the function that counts a round's gestures. It must be given the rounds in their order. */
export function effortCounter(simulation: Simulation, surroundings: JobSurroundings) {
  const [withLexicon, withBoth] = [new AssistedWork(simulation), new AssistedWork(simulation)]
  return async ({ documents, checkpoint }: Round): Promise<ByArm<GestureCounts>> => {
    const byHand: GestureCounts[] = []
    for (const document of documents)
      byHand.push((await labelDocument(contextOf(simulation, document), document.marks)).counts)
    return {
      manual: sumGestures(byHand),
      lexicon: await withLexicon.label(documents),
      assisted: await (checkpoint
        ? withModel(simulation, checkpoint, surroundings, model => withBoth.label(documents, model))
        : withBoth.label(documents)),
    }
  }
}
