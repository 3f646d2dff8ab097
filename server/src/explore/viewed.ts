import type { App } from '../app.ts'
import { viewerOf } from '../documents/blindness.ts'
import type { Viewer } from '../documents/filter.ts'
import type { Caller } from '../http/caller.ts'

/** A task's input, with the person from whom it must keep what they may not see yet. */
export type Viewed<Input> = Input & { readonly viewer: Viewer }

export const viewed = <Input>(input: Input, { app, caller }: { app: App; caller: Caller }): Viewed<Input> => ({
  ...input,
  viewer: viewerOf(caller, app.now()),
})
