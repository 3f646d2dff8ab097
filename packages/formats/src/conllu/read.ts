/** A CoNLL-U file by itself, as unlabelled documents with their parses. */
import { problem } from '#messages'
import { LIMITS, type TextSplit } from '../options.ts'
import { defined, type Reader, recordItem, refusal } from '../reader.ts'
import type { DocumentRecord, ReadItem } from '../record.ts'
import { HAS_UNSPACED, joinTokens } from '../tokens.ts'
import { Aligner } from './align.ts'
import { refuseAt, type Sentence, sentencesIn } from './sentences.ts'

const opens = ({ comments }: Sentence, what: 'newdoc' | 'newpar') => comments.has(what) || comments.has(`${what} id`)

function startsDocument(sentence: Sentence, split: TextSplit): boolean {
  return split === 'line' || opens(sentence, 'newdoc') || (split === 'paragraph' && opens(sentence, 'newpar'))
}

function textOf({ comments, tokens }: Sentence): string {
  const given = comments.get('text')
  if (given) return given
  if (tokens.every(({ gap }) => gap === undefined)) return joinTokens([tokens.map(({ form }) => form)]).text
  return tokens.map(({ form, gap = ' ' }, i) => (i + 1 < tokens.length ? form + gap : form)).join('')
}

function gapBetween(before: Sentence, after: Sentence): string {
  const { form, gap } = before.tokens.at(-1)!
  return gap || (opens(after, 'newpar') ? '\n\n' : (gap ?? (HAS_UNSPACED.test(form) ? '' : ' ')))
}

function itemOf(file: string, sentences: readonly Sentence[], split: TextSplit): ReadItem {
  const { line, comments } = sentences[0]!
  try {
    const text = sentences.map((each, i) => (i > 0 ? gapBetween(sentences[i - 1]!, each) : '') + textOf(each)).join('')
    const aligner = new Aligner(text)
    for (const sentence of sentences) aligner.add(sentence)
    if (aligner.rest()) refuseAt(sentences.at(-1)!.line, problem('conllu.short', { text: aligner.rest() }))
    // Parsers number each file's sentences from the start, so a `sent_id` would make different texts one document.
    const id = (split === 'file' && comments.get('newdoc id')) || undefined
    const record = defined<DocumentRecord>({
      id,
      text,
      meta: {},
      status: 'unlabelled',
      marks: [],
      parse: aligner.words,
    })
    return recordItem(record, { file, line })
  } catch (error) {
    return refusal(error, { file, line })
  }
}

export const readConllu: Reader = async function* (file, { split = 'file' }) {
  let sentences: Sentence[] = []
  let words = 0
  for await (const sentence of sentencesIn(file)) {
    if (sentences.length > 0 && startsDocument(sentence, split)) {
      yield itemOf(file.name, sentences, split)
      sentences = []
      words = 0
    }
    sentences.push(sentence)
    words += sentence.tokens.length
    if (words > LIMITS.documentLength)
      refuseAt(sentences[0]!.line, problem('document.tooLong', { limit: LIMITS.documentLength }))
  }
  if (sentences.length > 0) yield itemOf(file.name, sentences, split)
}
