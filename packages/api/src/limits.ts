const megabyte = 1024 * 1024

/** Input past one of these is refused. */
export const limits = {
  nameLength: 200,
  noteLength: 10_000,
  guidelinesLength: 200_000,
  passwordMinLength: 8,
  passwordMaxLength: 128,
  labels: 5000,
  marksPerDocument: 50_000,
  changesPerRequest: 200,
  annotatorsPerDocument: 20,
  queueLength: 20,
  pageSize: 200,
  requestBytes: 16 * megabyte,
  importBytes: 500 * megabyte,
  importFiles: 50_000,
  /** An import counts every problem and lists this many. */
  listedProblems: 500,
  partBytes: 2000 * megabyte,
  archiveBytes: 10_000 * megabyte,
  webhooks: 10,
} as const
