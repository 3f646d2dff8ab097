import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Concordance', zh: '语境检索' },
  text: {
    en: 'Every use of a phrase or a label in its context, to find and fix what was labelled inconsistently.',
    zh: '在上下文中列出某个词语或标签的全部用例，便于发现并修正前后不一致的标注。',
  },
  phrase: { en: 'A word or phrase', zh: '输入词语' },
  startTitle: { en: 'Look something up', zh: '查找词语或标签' },
  startText: {
    en: 'Type a phrase to see how it was labelled each time, or choose a label to see all its uses.',
    zh: '输入词语，查看它每次被标成了什么；或选择一个标签，查看它的全部用例。',
  },
  noneTitle: { en: 'Nothing found', zh: '没有找到' },
  noneText: { en: 'Try a shorter phrase or another label.', zh: '请换一个更短的词语或其他标签。' },
  all: { en: 'All', zh: '全部' },
  unlabelled: { en: 'Not labelled', zh: '未标注' },
  number: { en: 'No.', zh: '文档' },
  context: { en: 'In context', zh: '上下文' },
  by: { en: 'By', zh: '标注者' },
  select: { en: 'Select "{text}" in document {number}', zh: '选择第 {number} 篇文档中的“{text}”' },
  open: { en: 'Open document {number}', zh: '打开第 {number} 篇文档' },
  relabel: { en: 'Relabel', zh: '更改标签' },
  newLabel: { en: 'New label', zh: '新标签' },
  relabelText: {
    en: "Their spans, roles and relations stay. Another person's work on a document that has several annotators is never changed, since that would falsify their agreement.",
    zh: '片段、论元和关系保持不变。多人标注的文档中他人的标注不会被修改，以免影响一致性结果。',
  },
  mixedKinds: {
    en: 'The selection holds several kinds of label. Only those of the same kind as the new label are changed.',
    zh: '所选内容包含多类标签，只有与新标签同类的才会被修改。',
  },
  nothingToChange: { en: 'You cannot change any of these.', zh: '其中没有你可以修改的标注。' },
  relabelled: {
    en: ['{count} annotation was relabelled.', '{count} annotations were relabelled.'],
    zh: '已更改 {count} 条标注的标签。',
  },
  refused: {
    en: ['{count} was left as it was: {reason}', '{count} were left as they were. The first: {reason}'],
    zh: '另有 {count} 条未能更改。例如：{reason}',
  },
})
