/** The lines of a CoNLL-U file as sentences. */
import { keepWords, type ParsedWord, strandedWord } from '#core'
import { type Problem, ProblemError, problem } from '#messages'
import { checkPiece, type Line, linesOf, placed, type TextFile } from '../source.ts'
import { partOfSpeechOf } from './tags.ts'

/** Its head counts from the first word of its sentence. */
export interface Token extends Omit<ParsedWord, 'start' | 'end'> {
  readonly line: number
  readonly form: string
  /** The white space after it, where the file says. */
  readonly gap: string | undefined
}

export interface Sentence {
  readonly line: number
  /** Such as `text` or `newdoc id`. A comment without a value has an empty one. */
  readonly comments: ReadonlyMap<string, string>
  /** There is at least one. */
  readonly tokens: readonly Token[]
}

export const refuseAt = (line: number, found: Problem): never => {
  throw new ProblemError(placed(found, { line }))
}

/** Parsers drop or change white space and invisible characters, so these count on neither side. */
export const IGNORED = /[\s\p{Cf}\p{Cc}]/u

const ESCAPES: Record<string, string> = { s: ' ', t: '\t', r: '\r', n: '\n' }

function gapIn(misc = ''): string | undefined {
  const spaces = /(?:^|\|)SpacesAfter=((?:\\[strn])+)(?:\||$)/.exec(misc)?.[1]
  return spaces?.replace(/\\(.)/g, (_, letter) => ESCAPES[letter]!) ?? (misc.includes('SpaceAfter=No') ? '' : undefined)
}

const columnsOf = (text: string) => (text.includes('\t') ? text.trimEnd().split('\t') : text.trim().split(/ +/))

/** A word, or with `1-2` a token of several words, or with `1.1` an empty node. */
const ID = /^(\d+)(?:-(\d+)|(\.\d+))?$/

/** Whether it begins with a word's ten columns. */
export function looksLikeConllu(head: string): boolean {
  const first = head.split(/[\r\n]+/, 50).find(line => line.trim() && !line.startsWith('#'))
  const columns = first?.split('\t') ?? []
  return columns.length === 10 && /^1(-\d+)?$/.test(columns[0]!) && /^(\d+|_)$/.test(columns[6]!)
}

interface Contraction extends Pick<Token, 'form' | 'gap'> {
  readonly from: number
  readonly to: number
}

/** Words that spell their token, as "do" and "n't" do, stay apart. Of others, such as "de le" for "du", one stands for it. */
function contract(tokens: Token[], { from, to, form, gap }: Contraction) {
  const words = tokens.slice(from, to)
  const spelled = words.map(word => word.form).join('') === form
  const top = words.findIndex(({ head }) => head < from || head >= to)
  for (const [i, word] of words.entries()) {
    const standsFor = { form: i === top ? form : '', gap }
    tokens[from + i] = { ...word, ...(spelled ? { gap: i === words.length - 1 ? gap : '' } : standsFor) }
  }
}

function tokensOf(lines: readonly Line[]): Token[] {
  const tokens: Token[] = []
  const contractions: Contraction[] = []
  for (const { line, text } of lines) {
    const [id = '', form = '', , upos = '', xpos = '', , head = '', relation, , misc] = columnsOf(text)
    const [, number, last, empty] = ID.exec(id) ?? []
    const place = tokens.length
    if (empty) continue
    if (relation === undefined || Number(number) !== place + 1) return refuseAt(line, problem('conllu.badLine'))
    if (last) contractions.push({ from: place, to: Number(last), form, gap: gapIn(misc) })
    else if (!/^\d+$/.test(head)) refuseAt(line, problem('conllu.noHead', { word: form }))
    else {
      // In spaCy a root is its own head.
      const headPlace = head === number ? -1 : Number(head) - 1
      tokens.push({ line, form, tag: partOfSpeechOf(upos, xpos), head: headPlace, relation, gap: gapIn(misc) })
    }
  }
  const stranded = tokens[strandedWord(tokens)]
  if (stranded) refuseAt(stranded.line, problem('conllu.noTree', { word: stranded.form }))
  let reached = 0
  for (const contraction of contractions) {
    if (contraction.from < reached) refuseAt(lines[0]!.line, problem('conllu.badLine'))
    contract(tokens, contraction)
    reached = contraction.to
  }
  // spaCy makes words of spare white space.
  return keepWords(tokens, ({ form }) => [...form].some(character => !IGNORED.test(character)))
}

/** Throws at the first line that is wrong. */
export async function* sentencesIn(file: TextFile): AsyncGenerator<Sentence> {
  let comments = new Map<string, string>()
  let lines: Line[] = []
  let length = 0
  function* close(): Generator<Sentence> {
    const tokens = tokensOf(lines)
    if (tokens.length > 0) {
      yield { line: lines[0]!.line, comments, tokens }
      comments = new Map()
    }
    lines = []
    length = 0
  }
  for await (const next of linesOf(file)) {
    const { line, text } = next
    if (text.trim() && !text.startsWith('#')) lines.push(next)
    else yield* close()
    if (text.startsWith('#')) {
      const [key, ...value] = text.slice(1).split('=')
      comments.set(key!.trim(), value.join('=').trim())
    }
    length += text.length
    checkPiece(length, line)
  }
  yield* close()
}
