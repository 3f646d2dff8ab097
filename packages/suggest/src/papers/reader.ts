/** How a paper's model is fed and read. Its graphs are in `packages/models`. */
import type { Mark, Schema, Sheet } from '#core'
import type { TextEncoder } from '../encoder.ts'
import type { Feed, Feeds } from '../feeds.ts'
import type { Layout, Window } from '../layout.ts'
import type { Dictionary } from '../lexicon/index.ts'
import type { Passage } from '../link-feeds.ts'
import type { Decoding, MarkedNode } from '../link-marks.ts'
import type { Manifest } from '../manifest.ts'
import type { ModelSettings } from '../models.ts'
import type { Pointed } from '../pointer.ts'

/** What training and inference both know of a paper's model. */
export interface PaperSetup {
  readonly schema: Schema
  readonly outputs: Manifest['outputs']
  readonly settings: ModelSettings
  readonly dictionaries: readonly Dictionary[]
}

export const isOn = ({ settings }: Pick<PaperSetup, 'settings'>, name: string) => !settings.without?.includes(name)

/** A window with the text that it is in. */
export interface View {
  readonly layout: Layout
  readonly window: Window
}

export const viewsOf = (passages: readonly Passage[]): View[] =>
  passages.flatMap(({ layout, windows }) => windows.map(window => ({ layout, window })))

export type Scores<Name extends string> = Record<Name, Feed<Float32Array>>

export interface LinkBatch {
  readonly passages: readonly Passage<MarkedNode>[]
  readonly roles: Decoding
  readonly relations: Decoding
  readonly encoder: TextEncoder
  /** Runs the link graph. The passages' states and their mask are added to the feeds. */
  run<Name extends string>(feeds: Feeds): Promise<Scores<Name>>
}

export type Linked = readonly [passage: Passage<MarkedNode>, marks: readonly Mark[]]

export interface PaperReader {
  /** What the first graph takes beside the encoder's features. */
  tokenFeeds?(views: readonly View[]): Feeds
  /** The entities or triggers in one row of the first graph's output. */
  spans?(scores: Scores<'pair' | 'start' | 'end'>, row: number, window: Window): Pointed[]
  /** Corrects the spans that were found, which are those with a score, before they are linked. */
  tidy?(sheet: Sheet, layout: Layout, schema: Schema): Sheet
  link(batch: LinkBatch): Promise<Linked[]>
  /** The last word on a text's marks. */
  finish?(sheet: Sheet, layout: Layout, schema: Schema): Sheet
}
