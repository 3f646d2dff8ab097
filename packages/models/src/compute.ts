import type { Feeds } from '#suggest'
import type { Outputs } from '#tensor'

/** Works out expressions once, on some device. */
export type Compute = (outputs: Outputs, feeds?: Feeds) => Promise<Record<string, { readonly data: Float32Array }>>
