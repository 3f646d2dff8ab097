import type { Wording } from '../wording.ts'

export const encoderMessages = {} as const satisfies Wording
