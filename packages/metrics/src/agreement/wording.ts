import type { Language } from '#messages'
import type { AgreementLayer, DifferenceKind, Figure, Measure, Misses, Unit } from './types.ts'

interface AgreementWording {
  readonly layer: Record<AgreementLayer, string>
  readonly measure: Record<Measure, string>
  readonly unit: Record<Unit, string>
  readonly misses: Record<Misses, string>
  readonly reason: Record<NonNullable<Figure['reason']>, string>
  readonly kind: Record<DifferenceKind, string>
  readonly heading: Record<'layer' | 'labels' | 'pairs' | 'periods' | 'suggestions' | 'items' | 'marks', string>
  readonly undefined: string
  readonly withSuggestions: string
  readonly withoutSuggestions: string
}

/** The names of everything in a report, shared by the page, the command line and the tables. */
export const agreementWording: Record<Language, AgreementWording> = {
  en: {
    layer: {
      entity: 'Entities',
      triggerDetection: 'Trigger detection',
      eventType: 'Event types',
      argument: 'Arguments',
      relation: 'Entity relations',
      eventRelation: 'Event relations',
      class: 'Document classes',
    },
    measure: {
      cohen: "Cohen's κ",
      fleiss: "Fleiss' κ",
      alpha: "Krippendorff's α",
      unitizingAlpha: 'Unitizing α',
      f1: 'F1',
      overlapF1: 'Overlap F1',
    },
    unit: {
      character: 'each character of the text',
      sharedTrigger: 'each trigger that both annotators marked',
      eventCharacter: 'each character of the text, once for each event that both annotators marked',
      entityPair: 'each pair of entities that both annotators marked',
      eventPair: 'each pair of triggers that both annotators marked',
      document: 'each document',
      span: 'each marked span, by its position and length',
      annotation: 'each annotation',
    },
    misses: {
      disagreement: 'a miss counts as a disagreement',
      triggerExcluded: 'a missed trigger is left out here and counts under trigger detection',
      eventExcluded: 'a missed argument counts as a disagreement, and the arguments of a missed event are left out',
      endExcluded: 'a missed relation counts as a disagreement, and relations with a missed end are left out',
    },
    reason: {
      noItems: 'there is nothing to compare',
      oneCategory: 'every item is in the same category, so chance alone gives full agreement',
    },
    kind: { missed: 'Missed', boundary: 'Boundary', label: 'Label', role: 'Role', link: 'Link' },
    heading: {
      layer: 'Layer',
      labels: 'Label',
      pairs: 'Pair',
      periods: 'Period',
      suggestions: 'Suggestions',
      items: 'Items',
      marks: 'Annotations',
    },
    undefined: 'undefined',
    withSuggestions: 'With suggestions',
    withoutSuggestions: 'Without suggestions',
  },
  zh: {
    layer: {
      entity: '实体',
      triggerDetection: '触发词识别',
      eventType: '事件类型',
      argument: '论元',
      relation: '实体关系',
      eventRelation: '事件关系',
      class: '文档类别',
    },
    measure: {
      cohen: 'Cohen κ',
      fleiss: 'Fleiss κ',
      alpha: 'Krippendorff α',
      unitizingAlpha: '切分 α',
      f1: 'F1',
      overlapF1: '重叠 F1',
    },
    unit: {
      character: '文本中的每个字符',
      sharedTrigger: '双方都标出的每个触发词',
      eventCharacter: '双方都标出的每个事件下文本中的每个字符',
      entityPair: '双方都标出的每一对实体',
      eventPair: '双方都标出的每一对触发词',
      document: '每篇文档',
      span: '每个标注片段的位置和长度',
      annotation: '每条标注',
    },
    misses: {
      disagreement: '漏标计为不一致',
      triggerExcluded: '漏标的触发词不计入此项，而计入触发词识别',
      eventExcluded: '漏标的论元计为不一致，漏标事件的论元不计入',
      endExcluded: '漏标的关系计为不一致，端点被漏标的关系不计入',
    },
    reason: { noItems: '没有可比较的条目', oneCategory: '所有条目都属于同一类别，随机一致率即为百分之百' },
    kind: { missed: '漏标', boundary: '边界', label: '标签', role: '角色', link: '关系' },
    heading: {
      layer: '标注层',
      labels: '标签',
      pairs: '标注者',
      periods: '时段',
      suggestions: '模型建议',
      items: '条目数',
      marks: '标注数',
    },
    undefined: '无定义',
    withSuggestions: '显示建议',
    withoutSuggestions: '不显示建议',
  },
}
