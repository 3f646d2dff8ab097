import type { Wording } from '../wording.ts'

export const metricMessages = {
  'evaluate.noGold': {
    en: '{path} has no finished documents to score against. The gold comes first, then the predictions.',
    zh: '{path} 中没有可作为标准的已完成文档。请先给出金标准，再给出预测结果。',
  },
  'evaluate.nothingShared': {
    en: 'The gold and the predictions have no document in common. They are matched by id, or by text where there is none.',
    zh: '金标准与预测结果没有共同的文档。文档按编号匹配，没有编号时按文本匹配。',
  },
  'evaluate.otherText': {
    en: 'The document "{id}" has another text in the predictions, so their offsets cannot be compared.',
    zh: '文档“{id}”在预测结果中的文本不同，无法比较偏移量。',
  },
  'evaluate.severalSets': {
    en: 'The predictions hold several annotators\' sets for the document "{id}". Give one set for each document.',
    zh: '预测结果中文档“{id}”有多名标注者的标注。每篇文档只能提供一份。',
  },
  'evaluate.withoutPrediction': {
    en: 'Gold documents without a prediction, in which everything counts as missed: {count}.',
    zh: '有 {count} 篇金标准文档没有预测结果，其中的标注全部计为漏标。',
  },
  'evaluate.withoutGold': {
    en: 'Predicted documents without finished gold, which were not scored: {count}.',
    zh: '有 {count} 篇预测文档没有已完成的金标准，未计分。',
  },
  'agreement.nothingShared': {
    en: 'No document was finished by two annotators. Give one file or folder for each annotator, or lines with an "annotator" field. The texts must be identical.',
    zh: '没有任何文档由两名标注者完成。请为每名标注者提供一个文件或文件夹，或使用带“annotator”字段的行。文本必须完全相同。',
  },
  'agreement.single': {
    en: 'Documents that only one annotator finished, which were left out: {count}.',
    zh: '有 {count} 篇文档只有一名标注者完成，未计入。',
  },
} as const satisfies Wording
