import { backupMessages } from './catalogue/backups.ts'
import { coreMessages } from './catalogue/core.ts'
import { encoderMessages } from './catalogue/encoders.ts'
import { exploreMessages } from './catalogue/explore.ts'
import { formatMessages } from './catalogue/formats.ts'
import { labMessages } from './catalogue/lab.ts'
import { metricMessages } from './catalogue/metrics.ts'
import { ruleMessages } from './catalogue/rules.ts'
import { serverMessages } from './catalogue/server.ts'
import { simulationMessages } from './catalogue/simulation.ts'
import { suggestionMessages } from './catalogue/suggestions.ts'
import { trainingMessages } from './catalogue/training.ts'
import type { Language } from './wording.ts'

export const catalogue = {
  ...backupMessages,
  ...coreMessages,
  ...encoderMessages,
  ...exploreMessages,
  ...formatMessages,
  ...labMessages,
  ...metricMessages,
  ...ruleMessages,
  ...serverMessages,
  ...simulationMessages,
  ...suggestionMessages,
  ...trainingMessages,
}

export type ProblemCode = keyof typeof catalogue

/** Where in a user's input a problem lies. Lines count from 1. */
export interface Place {
  readonly file?: string
  readonly line?: number
}

/** Something that went wrong, as data, so that it can be stored, sent and then worded in the reader's language. */
export interface Problem extends Place {
  readonly code: ProblemCode
  readonly values: Readonly<Record<string, string | number>>
}

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never
type Names<Code extends ProblemCode> = Placeholders<(typeof catalogue)[Code]['en']>
type Values<Code extends ProblemCode> = [Names<Code>] extends [never] ? [] : [Record<Names<Code>, string | number>]

/** The compiler checks that `values` fills every placeholder of the code's wording. */
export const problem = <Code extends ProblemCode>(code: Code, ...[values]: Values<Code>): Problem => ({
  code,
  values: values ?? {},
})

function describePlace({ file, line }: Place, language: Language): string {
  const lineText = line === undefined ? undefined : language === 'zh' ? `第 ${line} 行` : `line ${line}`
  const place = [file, lineText].filter(Boolean).join(language === 'zh' ? ' ' : ', ')
  return place && `${place}${language === 'zh' ? '：' : ': '}`
}

export function describe(found: Problem, language: Language = 'en'): string {
  // A stored problem may carry a code that this release does not have.
  const template: string = catalogue[found.code]?.[language] ?? found.code
  const sentence = template.replace(/\{(\w+)\}/g, (_, name: string) => String(found.values[name] ?? ''))
  return describePlace(found, language) + sentence
}

/** Carries a problem out of code that cannot go on. Where the caller can go on, return the problem instead. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(describe(problem))
  }
}

export function fail<Code extends ProblemCode>(code: Code, ...values: Values<Code>): never {
  throw new ProblemError(problem(code, ...values))
}

/** The problem behind anything thrown. */
export const problemOf = (error: unknown): Problem =>
  error instanceof ProblemError
    ? error.problem
    : problem('unexpected', { reason: error instanceof Error ? error.message : String(error) })
