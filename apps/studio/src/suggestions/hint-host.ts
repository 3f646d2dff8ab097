import type { Schema } from '#core'
import type { Dictionary, Hints, LexiconData } from '#suggest'

export interface Knowledge {
  readonly schema: Schema
  readonly lexicon: LexiconData
  readonly dictionaries: readonly Dictionary[]
}

export interface HintQuestion {
  readonly text: string
  /** The parts that the worker does not have yet. */
  readonly changed: Partial<Knowledge>
}

/** Matches a text, wherever that runs. One call at a time. */
export interface HintHost {
  hints(text: string, knowledge: Knowledge): Promise<Hints>
  /** Abandons a call that is under way, which then fails. */
  close(): void
}

/** A worker of its own, so that neither a slow pattern holds up the page nor the model's download the lexicon. */
export function createHintHost(): HintHost {
  let worker: Worker | undefined
  let sent: Knowledge | undefined
  let abandon: ((reason: Error) => void) | undefined

  function close() {
    worker?.terminate()
    worker = undefined
    sent = undefined
    abandon?.(new Error('The worker has ended'))
  }

  return {
    close,
    hints: (text, knowledge) =>
      new Promise((resolve, reject) => {
        const parts = Object.entries(knowledge).filter(([name, part]) => sent?.[name as keyof Knowledge] !== part)
        sent = knowledge
        abandon = reject
        worker ??= new Worker(new URL('./hint-worker.ts', import.meta.url), { type: 'module' })
        worker.onerror = close
        worker.onmessage = ({ data }: MessageEvent<Hints>) => resolve(data)
        worker.postMessage({ text, changed: Object.fromEntries(parts) } satisfies HintQuestion)
      }),
  }
}
