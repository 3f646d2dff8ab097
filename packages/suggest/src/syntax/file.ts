/** A tagger and parser as one file: the length of a JSON header, the header, and then its three ONNX graphs. */
import { z } from 'zod'
import { fail } from '#messages'

const VERSION = 1

/** In the order that they run. */
export const syntaxStages = ['segment', 'attach', 'label'] as const
export type SyntaxStage = (typeof syntaxStages)[number]

const vocabularyShape = z.object({
  /** The text of a `tokenizer.json`, whose ids number the rows of the pretrained vectors. */
  tokenizer: z.string(),
  /** The features that have a trained vector. Row 0 stands for all others, so the first of these is row 1. */
  features: z.array(z.string()),
  /** `root` is not among them. */
  relations: z.array(z.string()),
})
export type SyntaxVocabulary = z.infer<typeof vocabularyShape>

const headerShape = z.object({
  credit: z.string(),
  vocabulary: vocabularyShape,
  graphBytes: z.array(z.int().positive()).length(syntaxStages.length),
})

export interface SyntaxFile {
  /** Its sources and its licence, which thus travel with every checkpoint that holds it. */
  readonly credit: string
  readonly vocabulary: SyntaxVocabulary
  readonly graphs: Readonly<Record<SyntaxStage, Uint8Array>>
}

export function packSyntaxFile({ credit, vocabulary, graphs }: SyntaxFile): Uint8Array {
  const models = syntaxStages.map(stage => graphs[stage])
  const graphBytes = models.map(model => model.length)
  const header = new TextEncoder().encode(JSON.stringify({ version: VERSION, credit, vocabulary, graphBytes }))
  const bytes = new Uint8Array(graphBytes.reduce((a, b) => a + b, 4 + header.length))
  new DataView(bytes.buffer).setUint32(0, header.length, true)
  let at = 4
  for (const section of [header, ...models]) {
    bytes.set(section, at)
    at += section.length
  }
  return bytes
}

export function unpackSyntaxFile(bytes: Uint8Array): SyntaxFile {
  let at = 0
  const take = (count: number) => {
    at += count
    return bytes.subarray(at - count, at)
  }
  const headerBytes = new DataView(Uint8Array.from(take(4)).buffer).getUint32(0, true)
  const header = JSON.parse(new TextDecoder().decode(take(headerBytes)))
  if (header.version > VERSION) fail('checkpoint.newer', { version: header.version })
  const { credit, vocabulary, graphBytes } = headerShape.parse(header)
  const [segment, attach, label] = graphBytes.map(take) as [Uint8Array, Uint8Array, Uint8Array]
  return { credit, vocabulary, graphs: { segment, attach, label } }
}
