export * as syntaxFeeds from './feeds.ts'
export { packSyntaxFile, type SyntaxFile, type SyntaxVocabulary } from './file.ts'
export { evenBatches, openParser, type Parser } from './parser.ts'
export { featureOf, type Unit, unitsOf } from './units.ts'
