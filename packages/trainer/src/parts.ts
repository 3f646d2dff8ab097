import { createHash } from 'node:crypto'
import { type Pretrained, prepareEncoder } from '#models'
import type { EncoderParts, Part, ReadPart } from '#suggest'
import { toOnnx, weightsToOnnx } from '#tensor'
import type { PartStore } from './job.ts'

export const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex')

/** The parts that a run has made. They reach the store only when it succeeds. */
export class DraftParts {
  private readonly made = new Map<string, Uint8Array>()

  constructor(private readonly store: PartStore) {}

  add(bytes: Uint8Array): Part {
    const part = { hash: hashOf(bytes), bytes: bytes.length }
    this.made.set(part.hash, bytes)
    return part
  }

  addEncoder(pretrained: Pretrained, tokenizerJson: string): EncoderParts {
    const write = prepareEncoder(pretrained)
    const [int8, float] = [{ features: write('int8') }, { features: write('float') }]
    return {
      tokenizer: this.add(new TextEncoder().encode(tokenizerJson)),
      encoder: this.add(weightsToOnnx(int8)),
      encoderInt8: this.add(toOnnx(int8, { withoutWeights: true })),
      encoderFloat: this.add(toOnnx(float, { withoutWeights: true })),
    }
  }

  /** For parts that are needed only on the way, and are never published. */
  scratch(): DraftParts {
    return new DraftParts(this.store)
  }

  readonly read: ReadPart = async part => this.made.get(part.hash) ?? this.store.read(part)

  async publish(): Promise<void> {
    for (const [hash, bytes] of this.made) await this.store.write({ hash, bytes: bytes.length }, bytes)
  }
}
