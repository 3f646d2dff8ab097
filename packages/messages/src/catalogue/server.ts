import type { Wording } from '../wording.ts'

export const serverMessages = {} as const satisfies Wording
