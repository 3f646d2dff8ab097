import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Learning', zh: '学习进展' },
  text: {
    en: 'How the model improves as you label, and how useful its suggestions are.',
    zh: '模型如何随着标注而进步，以及它的建议有多大用处。',
  },

  curve: { en: 'Learning curve', zh: '学习曲线' },
  curveNote: {
    en: 'F1 on documents that the model never learned from, averaged over the layers. The dashed lines enclose the 95% interval.',
    zh: '在模型从未学习过的文档上测得的 F1（各层平均）。两条虚线之间为 95% 置信区间。',
  },
  noCurve: { en: 'No scores yet', zh: '还没有得分' },
  noCurveText: {
    en: 'One document in five is kept aside to test the model. The curve starts when ten of those are finished, after about fifty documents.',
    zh: '每五篇文档中有一篇留作测试。完成十篇这样的文档（共约五十篇）后，曲线就会出现。',
  },
  f1: { en: 'F1', zh: 'F1' },
  low: { en: 'Lower limit', zh: '区间下限' },
  high: { en: 'Upper limit', zh: '区间上限' },
  learnedFrom: { en: 'Documents learned from', zh: '已学习的文档数' },
  learnedFromCount: {
    en: ['Learned from {count} document', 'Learned from {count} documents'],
    zh: '已学习 {count} 篇文档',
  },
  now: { en: 'F1 now', zh: '当前 F1' },
  testedOn: { en: 'Tested on {count} documents', zh: '在 {count} 篇文档上测试' },
  testedBetween: {
    en: 'Between {low} and {high}, tested on {count} documents',
    zh: '介于 {low} 与 {high} 之间，在 {count} 篇文档上测试',
  },
  outlook: { en: 'With another 100 documents', zh: '再标注 100 篇' },
  gain: { en: 'About +{gain}', zh: '约 +{gain}' },
  gainNote: {
    en: 'Probably between +{low} and +{high}, if they resemble those so far. It extends the curve, and is no promise.',
    zh: '若新文档与已有文档相似，可能在 +{low} 到 +{high} 之间。这是曲线的延伸，并非保证。',
  },
  tooEarly: { en: 'Too early to say', zh: '尚无法估计' },
  tooEarlyNote: { en: 'The curve is too short to extend that far.', zh: '曲线还太短，无法延伸那么远。' },

  answers: { en: 'Answers to suggestions', zh: '对建议的处理' },
  answersNote: {
    en: 'In finished documents. The model suggests a label only when it is sure enough to save you work, and not at all if its suggestions cost more than they save.',
    zh: '统计已完成的文档。只有正确的可能性高到能省力时，模型才建议某个标签；若它的建议得不偿失，就不再建议。',
  },
  noAnswers: { en: 'No suggestions have been answered yet', zh: '还没有处理过建议' },
  noAnswersText: {
    en: 'Suggestions begin after the first finished document. How often each label is accepted will be shown here.',
    zh: '完成第一篇文档后就会出现建议。各标签的接受率将显示在这里。',
  },
  label: { en: 'Label', zh: '标签' },
  accepted: { en: 'Accepted', zh: '接受' },
  corrected: { en: 'Corrected', zh: '修正' },
  rejected: { en: 'Rejected', zh: '拒绝' },
  rate: { en: 'Accepted unchanged', zh: '直接接受率' },
  threshold: { en: 'Shown if surer than', zh: '建议门槛' },
  off: { en: 'Not suggested', zh: '不再建议' },

  strategy: { en: 'What to label next', zh: '接下来标注什么' },
  strategyLabel: { en: 'The queue hands out', zh: '队列分发文档的方式' },
  strategyText: {
    en: 'In the editor, anyone can also ask for more documents like the one in hand.',
    zh: '在编辑器中，任何人还可以索取与当前文档相似的文档。',
  },
  informative: { en: 'The most instructive first', zh: '最有学习价值的优先' },
  informativeText: {
    en: 'A varied start, then what the model is unsure of and rare labels. Short documents are favoured, and near-copies come last.',
    zh: '先选内容多样的，再选模型没有把握的和含少见标签的。较短的文档优先，近似重复的排在最后。',
  },
  random: { en: 'At random', zh: '随机' },
  randomText: {
    en: 'Choose this if the labelled documents must be a fair sample of the collection.',
    zh: '若已标注的文档须是整个语料的无偏样本，请选此项。',
  },
  inOrder: { en: 'In order', zh: '按顺序' },
  inOrderText: { en: 'As they were imported.', zh: '按导入的顺序。' },
})
