import type { Wording } from '../wording.ts'

export const suggestionMessages = {
  'pattern.invalid': {
    en: 'The pattern cannot be read at "{part}". To match a sign such as * + ? or \\ itself, put \\ before it.',
    zh: '无法理解规则中的“{part}”。若要匹配 * + ? \\ 等符号本身，请在它前面加上 \\。',
  },
  'pattern.unbalanced': {
    en: 'A bracket in the pattern has no partner. To match a bracket itself, put \\ before it.',
    zh: '规则中有括号没有配对。若要匹配括号本身，请在它前面加上 \\。',
  },
  'pattern.unsupported': {
    en: 'Patterns cannot look ahead or refer back. Match the context too, and put (?<span>…) around the part to mark.',
    zh: '规则不支持向前断言和反向引用。请把上下文一并写出，再用 (?<span>…) 括住要标注的部分。',
  },
  'pattern.tooComplex': {
    en: 'The pattern is too long or repeats too much. Split it, or put its words in a list of phrases.',
    zh: '规则太长或重复次数太多。请拆成几条，或把其中的词语放进词表。',
  },
  'pattern.matchesNothing': {
    en: 'Every part of the pattern is optional. Make at least one part required, for example with + in place of *.',
    zh: '规则的每一部分都可有可无。请至少保留一个必须出现的部分，例如把 * 改为 +。',
  },
} as const satisfies Wording
