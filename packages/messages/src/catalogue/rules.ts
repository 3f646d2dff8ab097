import type { Wording } from '../wording.ts'

export const ruleMessages = {
  'schema.badRule': {
    en: 'Rule {number} cannot be used. A rule is about two entity types, two event types, or a chain with at least one relation in it, and it names only relations that the schema has.',
    zh: '第 {number} 条规则无法使用。规则须针对两个实体类型、两个事件类型，或至少含一个关系的关系链，且只能使用标注体系中已有的关系。',
  },
} as const satisfies Wording
