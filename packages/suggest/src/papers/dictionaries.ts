/** Dictionaries as a part of a checkpoint. They name outputs, since label ids change when it moves to another project. */
import type { Dictionary } from '../lexicon/index.ts'
import type { Manifest } from '../manifest.ts'

type Outputs = Manifest['outputs']

export function packDictionaries({ spans }: Outputs, dictionaries: readonly Dictionary[]): Uint8Array {
  const stored = dictionaries.map(({ label, ...rest }) => ({ ...rest, output: label ? spans.indexOf(label) : -1 }))
  return new TextEncoder().encode(JSON.stringify(stored))
}

export function unpackDictionaries({ spans }: Outputs, bytes: Uint8Array): Dictionary[] {
  const stored: (Dictionary & { output: number })[] = JSON.parse(new TextDecoder().decode(bytes))
  return stored.map(({ output, ...rest }) => ({ ...rest, label: spans[output] }))
}
