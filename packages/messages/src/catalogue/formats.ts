import type { Wording } from '../wording.ts'

export const formatMessages = {} as const satisfies Wording
