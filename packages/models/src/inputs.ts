import type { Feeds, Signature } from '#suggest'
import { input, type Tensor } from '#tensor'

export type InputsOf<Inputs extends Signature> = { readonly [Name in keyof Inputs]: Tensor<Inputs[Name][0]> }

/** A graph input for each entry of a signature. `prefix` tells two uses of one signature apart. */
export function inputsOf<Inputs extends Signature>(signature: Inputs, prefix = ''): InputsOf<Inputs> {
  const entries = Object.entries(signature).map(([name, [type, ...shape]]) => [name, input(prefix + name, type, shape)])
  return Object.fromEntries(entries)
}

/** Feeds for the inputs that `inputsOf` makes with the same prefix. */
export const prefixed = (feeds: Feeds, prefix: string): Feeds =>
  Object.fromEntries(Object.entries(feeds).map(([name, feed]) => [prefix + name, feed]))
