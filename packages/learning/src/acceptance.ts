import { type AnnotationSet, currentId, type Label, type LabelId, type Schema, type Verdict } from '#core'

/** Whether a verdict's key, which begins as `contentKey` does, is about a suggestion with this label. */
function isAbout(key: string, { id, kind }: Label): boolean {
  if (kind === 'role') return key.includes(`>${id}@`)
  return kind === 'class' ? key === id : key.startsWith(`${id}${kind === 'relation' ? '(' : '@'}`)
}

/** Counts annotators' answers to suggestions, under today's label. */
export class AcceptanceCounter {
  readonly counts = new Map<LabelId, Record<Verdict, number>>()
  /** An argument's key begins with its event's, so roles are tried first. */
  private readonly labels: readonly Label[]
  private readonly known = new Map<string, Label | undefined>()

  constructor(private readonly schema: Schema) {
    this.labels = schema.labels.toSorted((a, b) => Number(b.kind === 'role') - Number(a.kind === 'role'))
  }

  add(verdicts: AnnotationSet['verdicts']): void {
    for (const [key, verdict] of Object.entries(verdicts)) {
      const placeless = key.replace(/@\d+-[\d+-]+(?:#[^>]*$)?/g, '@')
      if (!this.known.has(placeless))
        this.known.set(
          placeless,
          this.labels.find(label => isAbout(key, label)),
        )
      const label = this.known.get(placeless)
      if (!label) continue
      const id = currentId(this.schema, label.id)
      const counts = this.counts.get(id) ?? { accepted: 0, corrected: 0, rejected: 0 }
      counts[verdict]++
      this.counts.set(id, counts)
    }
  }
}
