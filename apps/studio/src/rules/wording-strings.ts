import { defineStrings } from '../i18n/define-strings.ts'

/** The editor loads these too. */
export const useRuleText = defineStrings({
  tie: { en: '{relation} ({ends})', zh: '“{relation}”（{ends}）' },
  unrelated: { en: 'no relation', zh: '无关系' },
  unrelatedEnds: { en: 'no relation between {a} and {b}', zh: '{a} 与 {b} 无关系' },
  or: { en: ' or ', zh: '或' },
  andAlso: { en: '; ', zh: '；' },
  pairRule: { en: 'Between {from} (A) and {to} (B): {outcome}.', zh: '“{from}”（A）与“{to}”（B）之间：{outcome}。' },
  chainRule: {
    en: 'Given {first} and {second}, between A and C: {outcome}.',
    zh: '若 {first}，且 {second}，则 A 与 C 之间：{outcome}。',
  },
  neverRelated: { en: 'no relation', zh: '没有任何关系' },
  only: { en: 'only {ties}, or no relation', zh: '只能是{ties}，或无关系' },
  always: { en: 'always {ties}', zh: '必须是{ties}' },
  alwaysNear: { en: 'always {ties} when they are {reach}', zh: '{reach}时必须是{ties}' },
  never: { en: 'never {ties}', zh: '不能是{ties}' },
  sameSentence: { en: 'in the same sentence', zh: '在同一句中' },
  sentencesApart: {
    en: ['at most {count} sentence apart', 'at most {count} sentences apart'],
    zh: '相距不超过 {count} 句',
  },
  found: { en: 'Here: {ties}', zh: '此处：{ties}' },
  warnings: { en: ['{count} place breaks a rule', '{count} places break a rule'], zh: '有 {count} 处不符合规则' },
  warningsText: {
    en: 'Check it. If the text really says so, keep it and finish as usual.',
    zh: '请核对。如果原文确实如此，可以保留并照常完成。',
  },
})
