import { readFile } from 'node:fs/promises'
import { guessLanguage } from '../encoder/index.ts'

export const syntaxLanguages = ['zh', 'en'] as const
export type SyntaxLanguage = (typeof syntaxLanguages)[number]

/** The build copies this folder to the same place beside its bundles. */
export const parserFile = (language: SyntaxLanguage) => new URL(`./parsers/${language}.bin`, import.meta.url)

/** The shipped tagger and parser for some texts: the Chinese one for Chinese, and otherwise the English one. */
export const shippedParser = (texts: readonly string[]): Promise<Uint8Array> =>
  readFile(parserFile(guessLanguage(texts) === 'zh' ? 'zh' : 'en'))
