export { maskDisputes, type Version } from './align.ts'
export { type BootstrapOptions, bootstrap, type Interval } from './bootstrap.ts'
export * from './score.ts'
export * from './tally.ts'
