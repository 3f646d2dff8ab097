import { compileLabelled, type DictionaryMatcher, Lexicon } from '#suggest'
import type { HintQuestion, Knowledge } from './hint-host.ts'

let known: Partial<Knowledge> = {}
let matchDictionaries: DictionaryMatcher | undefined
let lexicon: Lexicon | undefined

addEventListener('message', ({ data: { text, changed } }: MessageEvent<HintQuestion>) => {
  known = { ...known, ...changed }
  if (changed.dictionaries) matchDictionaries = compileLabelled(changed.dictionaries)
  if (!lexicon || Object.keys(changed).length > 0)
    lexicon = new Lexicon(known.schema!, matchDictionaries, known.lexicon)
  postMessage(lexicon.hints(text))
})
