// The Universal Dependencies files behind the shipped parsers, and which of their sentences serve what.
import { join } from 'node:path'
import { readCorpus, sourcesAt } from '#formats'
import { ProblemError } from '#messages'
import type { ParsedSentence, SyntaxLanguage } from '#trainer'

/** All is trained on but the file `divided`, which is of the same treebank as `main`. */
const FILES: Record<SyntaxLanguage, { main: string; divided: string; others: string[] }> = {
  zh: { main: 'zh_gsdsimp-ud-dev', divided: 'zh_gsdsimp-ud-test', others: ['zh_pud-ud-test'] },
  en: { main: 'en_ewt-ud-dev', divided: 'en_ewt-ud-test', others: [] },
}

/** Runs of this many sentences stay together, since neighbours often come from one document. */
const RUN = 10
const TURNS = ['train', 'heldOut', 'train', 'dev', 'train', 'heldOut', 'train', 'dev', 'train', 'heldOut'] as const

async function sentencesIn(folder: string, name: string): Promise<ParsedSentence[]> {
  const sentences: ParsedSentence[] = []
  for await (const item of readCorpus(await sourcesAt([join(folder, `${name}.conllu`)]), { split: 'line' })) {
    if (item.kind === 'problem') throw new ProblemError(item.problem)
    if (item.kind === 'record') sentences.push({ text: item.record.text, parse: item.record.parse! })
  }
  return sentences
}

/** `train` has a list for each treebank. No sentence of `dev` or `heldOut` occurs in it. */
export async function readTreebanks(folder: string, language: SyntaxLanguage) {
  const { main, divided, others } = FILES[language]
  const shared = await sentencesIn(folder, divided)
  const share = (use: (typeof TURNS)[number]) =>
    shared.filter((_, i) => TURNS[Math.floor(i / RUN) % TURNS.length] === use)
  const train = [[...(await sentencesIn(folder, main)), ...share('train')]]
  for (const name of others) train.push(await sentencesIn(folder, name))
  const taught = new Set(train.flat().map(({ text }) => text))
  const unseen = ({ text }: ParsedSentence) => !taught.has(text)
  return { train, dev: share('dev').filter(unseen), heldOut: share('heldOut').filter(unseen) }
}
