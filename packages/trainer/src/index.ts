export * from './checkpoint-folder.ts'
export { type Device, openDevice } from './device.ts'
export * from './job.ts'
export { type JobSurroundings, runJob } from './run-job.ts'
