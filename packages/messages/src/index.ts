export * from './problem.ts'
export type { Language } from './wording.ts'
