export { splitSentences } from './sentences.ts'
export { createTokenizer, type Tokenizer, type Tokens } from './tokenizer.ts'
export { cutWindows, type TokenPlaces, type TokenRange, tokenPlaces, type WindowSizes } from './windows.ts'
