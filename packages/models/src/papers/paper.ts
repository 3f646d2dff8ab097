import type { Random } from '#core'
import type { Feeds, PaperSetup, Window } from '#suggest'
import type { Outputs, Tensor } from '#tensor'
import type { Tokenizer } from '#text'
import type { LessonPassage } from '../targets.ts'
import type { Weights } from '../weights.ts'

/**
 * A paper's model. It trains in one graph with `joint`, whose inputs it may use: `windowInputs`, `linkInputs` and
 * `relationTargets`, as well as whatever its reader's `tokenFeeds` gives.
 */
export interface PaperModel {
  /** The two graphs of a checkpoint. `read` gives `states`, which `link` takes as an input of that name. */
  graphs(weights: Weights, features: Tensor): { read?: Outputs; link: Outputs }
  /** Summed over the batch. */
  loss(weights: Weights, features: Tensor): Tensor
  /** The loss's other feeds, and any more windows for the encoder to read. */
  teach?(
    passages: LessonPassage[],
    tools: { tokenizer: Tokenizer; random: Random },
  ): { feeds: Feeds; extras?: Window[] }
}

export type Paper = (setup: PaperSetup) => PaperModel
