import type { Parse, Schema, Sheet } from '#core'
import type { Problem } from '#messages'
import type { Calibration } from '#suggest'
import type { Backend } from './runtime.ts'

export interface LoadedModel {
  readonly checkpointId: string
  readonly runNumber: number
  readonly backend: Backend
  readonly calibration?: Calibration
}

export interface Question {
  readonly text: string
  readonly parse?: Parse
  readonly given: Sheet
  /** Without any, only the given nodes are linked. */
  readonly find?: readonly ('entity' | 'event')[]
  readonly schema: Schema
}

/** The model of a project, wherever it runs. One call at a time. */
export interface ModelHost {
  /** Loads the project's checkpoint in use or, while the server is away, the last one seen. `null` if it has none. */
  load(projectId: string, onDownload: (bytes: number) => void): Promise<LoadedModel | null>
  suggest(question: Question): Promise<Sheet>
  close(): void
}

export type Request =
  | { readonly kind: 'load'; readonly projectId: string; readonly backend: Backend }
  | ({ readonly kind: 'suggest' } & Question)

export type Answer =
  | { readonly kind: 'downloading'; readonly bytes: number }
  | { readonly kind: 'done'; readonly value: LoadedModel | Sheet | null }
  /** `transfer` tells a failure to fetch something from a failure of the back end. */
  | { readonly kind: 'failed'; readonly problem: Problem; readonly transfer: boolean }
