export * from './manifest.ts'
export * from './runtime.ts'
