import type { Wording } from '../wording.ts'

export const ruleMessages = {
  'schema.badRule': {
    en: 'Rule {number} cannot be used. A rule is about two entity types, two event types, or a chain with at least one relation in it, and it names only relations that the schema has.',
    zh: '第 {number} 条规则无法使用。规则须针对两个实体类型、两个事件类型，或至少含一个关系的关系链，且只能使用标注体系中已有的关系。',
  },
  'schema.unknownRelation': {
    en: 'A rule names the relation "{label}", which the schema file does not list.',
    zh: '规则中用到了关系“{label}”，但标注体系文件中没有它。',
  },
  'schema.unknownPair': {
    en: 'A rule is about "{from}" and "{to}", which must be two entity types or two event types that the schema file lists.',
    zh: '有一条规则针对“{from}”和“{to}”，它们必须是标注体系文件中的两个实体类型或两个事件类型。',
  },
  'schema.tooManyRules': {
    en: 'A schema can have at most {limit} rules.',
    zh: '一个标注体系最多有 {limit} 条规则。',
  },
} as const satisfies Wording
