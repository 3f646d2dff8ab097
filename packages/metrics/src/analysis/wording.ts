import type { Language } from '#messages'
import type { Layer, Task } from '../tally.ts'
import type { Case } from './cases.ts'
import type { ErrorKind } from './errors.ts'

type Words = Readonly<Record<Language, string>>

/** When a prediction counts as right. */
export const MATCHING_RULES: Record<Layer, Record<Task, Words>> = {
  entity: {
    classification: {
      en: 'An entity is right if its span and type are exact.',
      zh: '实体的范围和类型完全一致才算正确。',
    },
    identification: {
      en: 'An entity is right if its span is exact, whatever its type.',
      zh: '实体的范围完全一致即算正确，不论类型。',
    },
  },
  trigger: {
    classification: {
      en: 'A trigger is right if its span and event type are exact.',
      zh: '触发词的范围和事件类型完全一致才算正确。',
    },
    identification: {
      en: 'A trigger is right if its span is exact, whatever its type.',
      zh: '触发词的范围完全一致即算正确，不论类型。',
    },
  },
  argument: {
    classification: {
      en: 'An argument is right if its span, role and event type are exact, on any trigger.',
      zh: '论元的范围、角色和事件类型完全一致才算正确，不要求触发词一致。',
    },
    identification: {
      en: 'An argument is right if its span and event type are exact, in any role and on any trigger.',
      zh: '论元的范围和事件类型完全一致即算正确，不论角色和触发词。',
    },
  },
  attachedArgument: {
    classification: {
      en: 'An argument is right if its span, role, event type and trigger are exact.',
      zh: '论元的范围、角色、事件类型和触发词完全一致才算正确。',
    },
    identification: {
      en: 'An argument is right if its span, event type and trigger are exact, in any role.',
      zh: '论元的范围、事件类型和触发词完全一致即算正确，不论角色。',
    },
  },
  relation: {
    classification: {
      en: "A relation is right if its type, its direction (unless symmetric) and both entities' spans are exact. The entities' types are not compared.",
      zh: '关系的类型、方向（对称关系除外）和两个实体的范围完全一致才算正确，不比较实体类型。',
    },
    identification: {
      en: "A relation is right if both entities' spans are exact, whatever its type and direction.",
      zh: '两个实体的范围完全一致即算正确，不论关系的类型和方向。',
    },
  },
  eventRelation: {
    classification: {
      en: "A relation is right if its type, its direction (unless symmetric) and both triggers' spans are exact. The events' types are not compared.",
      zh: '关系的类型、方向（对称关系除外）和两个触发词的范围完全一致才算正确，不比较事件类型。',
    },
    identification: {
      en: "A relation is right if both triggers' spans are exact, whatever its type and direction.",
      zh: '两个触发词的范围完全一致即算正确，不论关系的类型和方向。',
    },
  },
  class: {
    classification: { en: 'A class is right if the document has it.', zh: '文档确属该类别才算正确。' },
    identification: { en: 'Classes have no span to identify.', zh: '文档类别没有可识别的范围。' },
  },
}

/** What belongs to a case. The easy ones are whatever is left by the hard ones. */
export const CASE_WORDING: Record<Case, { readonly name: Words; readonly rule?: Words }> = {
  nested: {
    name: { en: 'Nested', zh: '嵌套' },
    rule: {
      en: 'Nested: the span, or an end of the relation, holds or lies in another of its kind, in the gold or, for a spurious one, in the prediction.',
      zh: '嵌套：该范围（或关系的一端）包含另一个同类范围或被其包含；以金标准为准，多标的则以预测结果为准。',
    },
  },
  flat: { name: { en: 'Not nested', zh: '非嵌套' } },
  crossSentence: {
    name: { en: 'Across sentences', zh: '跨句' },
    rule: {
      en: "Across sentences: a relation's ends, or an argument and its trigger, begin in different sentences.",
      zh: '跨句：关系的两端，或论元与其触发词，起始于不同的句子。',
    },
  },
  sameSentence: { name: { en: 'In one sentence', zh: '句内' } },
  multiEvent: {
    name: { en: 'Several events', zh: '多事件' },
    rule: {
      en: "Several events: the gold has two or more in the trigger's sentence, or in the argument's where its trigger is not compared.",
      zh: '多事件：触发词所在句子（不比较触发词时为论元所在句子）在金标准中有两个或更多事件。',
    },
  },
  singleEvent: { name: { en: 'At most one event', zh: '至多一个事件' } },
}

export const ERROR_WORDING: Record<ErrorKind, { readonly name: Words; readonly rule: Words }> = {
  spurious: {
    name: { en: 'Spurious', zh: '多标' },
    rule: { en: 'Predicted, with nothing missed there.', zh: '预测出了标注，而该处没有被漏掉的金标准。' },
  },
  missed: {
    name: { en: 'Missed', zh: '漏标' },
    rule: { en: 'In the gold, with nothing wrongly predicted there.', zh: '金标准中有，而该处没有错误的预测。' },
  },
  wrongType: {
    name: { en: 'Wrong type', zh: '类型错误' },
    rule: {
      en: 'On or overlapping the right spans, with another type, role, event type or direction.',
      zh: '范围一致或重叠，但类型、角色、事件类型或方向不同。',
    },
  },
  wrongBoundary: {
    name: { en: 'Wrong boundary', zh: '边界错误' },
    rule: { en: 'The right type, on spans that only overlap.', zh: '类型正确，但范围只是重叠。' },
  },
}
