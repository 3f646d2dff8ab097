import type { Wording } from '../wording.ts'

export const metricMessages = {} as const satisfies Wording
