export { longestLesson, type ParserShape, parserGraphs, parserLoss } from './parser.ts'
