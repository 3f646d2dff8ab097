export { scoreParser } from './score.ts'
export { parserFile, type SyntaxLanguage, shippedParser, syntaxLanguages } from './shipped.ts'
export { type ParsedSentence, type ParserRecipe, trainParser } from './train.ts'
export { pieceVectors } from './vectors.ts'
