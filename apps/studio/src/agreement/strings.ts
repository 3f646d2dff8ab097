import { agreementWording } from '#metrics'
import { defineStrings } from '../i18n/define-strings.ts'
import { useLanguage } from '../i18n/language.ts'

/** The names of layers, measures and units, which the tables and the command line share. */
export const useTerms = () => agreementWording[useLanguage()]

export const useText = defineStrings({
  title: { en: 'Agreement', zh: '一致性' },
  about: {
    en: 'How far the annotators agree on the documents that at least two of them finished. Counts are pooled, and brackets hold 95% intervals.',
    zh: '标注员在至少两人完成的文档上的一致程度。计数在全部文档上合并，方括号内为 95% 置信区间。',
  },
  scope: { en: 'Which documents', zh: '文档范围' },
  final: { en: 'Main work', zh: '正式标注' },
  practice: { en: 'Practice', zh: '试标' },
  nothing: { en: 'Nothing to compare yet', zh: '暂无可比较的内容' },
  nothingText: {
    en: 'Agreement needs documents that two people have finished. On the team page, a manager can invite a second annotator and choose how many documents both get.',
    zh: '计算一致性需要有两人都已完成的文档。项目负责人可在团队页面邀请第二名标注员，并设置多少文档由两人共同标注。',
  },
  noPracticeText: {
    en: 'In the document list, a manager can mark some documents as a practice round. Their figures appear here and stay out of the final ones.',
    zh: '项目负责人可在文档列表中将部分文档设为试标。试标结果显示在这里，不计入正式结果。',
  },
  toTeam: { en: 'Go to the team page', zh: '前往团队页面' },
  byLayer: { en: 'By layer', zh: '各标注层' },
  basis: { en: '{documents}, by {people}.', zh: '{documents}，标注员：{people}。' },
  pairMeans: { en: "Cohen's κ and F1 are means over pairs.", zh: 'Cohen κ 与 F1 为各对标注员的平均值。' },
  forPaper: { en: 'For your paper', zh: '用于论文' },
  methods: { en: 'Methods paragraph', zh: '方法段落' },
  table: { en: 'Table', zh: '表格' },
  rows: { en: 'One row for each', zh: '每行对应' },
  format: { en: 'Format', zh: '格式' },
  language: { en: 'Language', zh: '语言' },
  download: { en: 'Download', zh: '下载' },
  unitText: {
    en: 'κ and α count {unit} (n = {items}); {misses}. F1 counts each annotation (n = {marks}), and every miss is a disagreement.',
    zh: 'κ 与 α 以{unit}为单位（n = {items}）；{misses}。F1 以每条标注为单位（n = {marks}），所有漏标均计为不一致。',
  },
  undefinedBecause: { en: '{measures}: undefined, because {reason}.', zh: '{measures}：无定义，因为{reason}。' },
  allDisagreements: { en: 'Show disagreements', zh: '查看分歧' },
  pairs: { en: 'Pairs of annotators', zh: '标注员两两比较' },
  measure: { en: 'Measure', zh: '指标' },
  pairCell: { en: '{first} and {second}: {value} on {documents}', zh: '{first} 与 {second}：{value}，共 {documents}' },
  confusion: { en: 'Which labels are confused', zh: '标签混淆情况' },
  confusionText: {
    en: 'How often one annotator chose the row where another chose the column. A cell opens its cases.',
    zh: '一名标注员选了行标签、另一名选了列标签的次数。点击单元格可查看具体分歧。',
  },
  agreed: { en: 'Agreed', zh: '一致' },
  unmarked: { en: 'Not marked', zh: '未标注' },
  confusionCell: { en: '{first} against {second}: {count}', zh: '{first} 对 {second}：{count}' },
  sameLabelText: {
    en: 'Where row and column are the same label, the boundary or the direction differs.',
    zh: '行列为同一标签时，表示边界或方向不同。',
  },
  byLabel: { en: 'By label', zh: '各标签' },
  bySuggestions: { en: 'With and without suggestions', zh: '有无模型建议' },
  overTime: { en: 'Over time', zh: '随时间变化' },
  disagreements: { en: 'Disagreements', zh: '分歧' },
  noDisagreements: {
    en: 'There are none here, or only in documents that you are still labelling yourself.',
    zh: '此处没有分歧，或分歧只出现在你自己仍在标注的文档中。',
  },
  adjudicate: { en: 'Adjudicate', zh: '裁定' },
  againstGold: { en: 'Each annotator against the gold', zh: '各标注员对照金标准' },
  againstGoldText: { en: 'Exact-match F1 on the adjudicated documents.', zh: '在已裁定文档上的严格匹配 F1。' },
  documentCount: { en: 'Documents', zh: '文档数' },
  typicalErrors: { en: 'Typical errors', zh: '常见错误' },
  errorMissed: { en: 'missed {gold}', zh: '漏标 {gold}' },
  errorExtra: { en: 'extra {marked}', zh: '多标 {marked}' },
  errorPlace: { en: 'boundary or direction of {gold}', zh: '{gold} 的边界或方向' },
  errorLabel: { en: '{marked} for {gold}', zh: '将 {gold} 标为 {marked}' },
})
