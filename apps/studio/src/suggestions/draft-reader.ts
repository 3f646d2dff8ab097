import { createStore } from 'zustand/vanilla'
import type { Draft, Drafts, WorkDocument } from '#api'
import type { Suggested } from '#core'
import { foundFor, remembering, takesSuggestions } from './lookahead.ts'

export interface ReadDraft extends Draft {
  /** The language model's name. */
  readonly model: string
  readonly suggested?: Suggested
}

const documentsAhead = 3
const pollMs = 1500

/** Orders a language model's suggestions for the document in hand and those that follow, and collects them. */
export class DraftReader {
  readonly store = createStore<{ readonly drafts: ReadonlyMap<string, ReadDraft> }>(() => ({ drafts: new Map() }))
  private wanted: readonly WorkDocument[] = []
  private timer?: ReturnType<typeof setTimeout>
  /** Counts the questions, so that a late answer is passed over. */
  private asked = 0

  constructor(private readonly fetch: (documentIds: string[]) => Promise<Drafts>) {}

  draftOn(document: WorkDocument): ReadDraft | undefined {
    return foundFor(this.store.getState().drafts, document)
  }

  async wish(inHand: WorkDocument, ahead: readonly WorkDocument[]): Promise<void> {
    const signature = (documents: readonly WorkDocument[]) =>
      documents.map(({ id, textRevision }) => `${id}.${textRevision}`).join()
    const wanted = [inHand, ...ahead.slice(0, documentsAhead)].filter(takesSuggestions)
    if (signature(wanted) === signature(this.wanted)) return
    this.wanted = wanted
    await this.poll()
  }

  close(): void {
    clearTimeout(this.timer)
    this.wanted = []
    this.asked++
  }

  private async poll() {
    clearTimeout(this.timer)
    const asked = ++this.asked
    const missing = this.wanted.filter(document => this.draftOn(document)?.state !== 'done').map(({ id }) => id)
    const answer = missing.length > 0 ? await this.fetch(missing).catch(() => undefined) : undefined
    if (asked !== this.asked) return
    if (answer) this.take(missing, answer)
    if (this.wanted.some(document => this.draftOn(document)?.state === 'waiting'))
      this.timer = setTimeout(() => void this.poll(), pollMs)
  }

  private take(missing: readonly string[], { model, drafts: answers }: Drafts) {
    const before = this.store.getState().drafts
    let drafts = new Map([...before].filter(([id]) => !missing.includes(id)))
    if (model === null && drafts.size === before.size) return
    for (const draft of answers) {
      const origin = { kind: 'llm', source: model! } as const
      const suggested = draft.marks.length > 0 ? { origin, marks: draft.marks } : undefined
      drafts = remembering(drafts, draft.documentId, { ...draft, model: model!, suggested })
    }
    this.store.setState({ drafts })
  }
}
