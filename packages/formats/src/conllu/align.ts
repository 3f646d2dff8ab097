import { appendSentence, type ParsedWord } from '#core'
import { problem } from '#messages'
import { IGNORED, refuseAt, type Sentence, type Token } from './sentences.ts'

const QUOTED = 20

/** Finds the words of sentences in a text, one after another. */
export class Aligner {
  readonly words: ParsedWord[] = []
  private readonly characters: string[]
  private at = 0

  constructor(text: string) {
    this.characters = [...text]
  }

  private next(): string | undefined {
    while (IGNORED.test(this.characters[this.at] ?? '')) this.at++
    return this.characters[this.at]
  }

  /** The beginning of the text that no word has taken. It is empty when all is taken. */
  rest(): string {
    this.next()
    return this.characters.slice(this.at, this.at + QUOTED).join('')
  }

  private place({ line, form, tag, head, relation }: Token): ParsedWord {
    const wanted = [...form].filter(character => !IGNORED.test(character))
    this.next()
    const start = this.at
    for (const character of wanted) {
      if (this.next() !== character) {
        this.at = start
        refuseAt(line, problem('conllu.mismatch', { word: form.slice(0, 80), text: this.rest() }))
      }
      this.at++
    }
    return { start, end: this.at, tag, head, relation }
  }

  /** Throws if the text does not go on with this sentence. */
  add({ tokens }: Sentence): void {
    appendSentence(
      this.words,
      tokens.map(token => this.place(token)),
    )
  }
}
