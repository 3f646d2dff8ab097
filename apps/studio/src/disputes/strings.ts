import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Doubtful labels', zh: '存疑标注' },
  text: {
    en: 'Finished annotations that a model which has not seen them disputes, or that differ from how the same words are labelled elsewhere. The likeliest slips come first.',
    zh: '未见过该文档的模型不认同的、或与同一词语在别处的标法不一致的已完成标注。最可能标错的排在最前。',
  },
  check: { en: 'Check the annotations', zh: '核查标注' },
  checkAgain: { en: 'Check again', zh: '重新核查' },
  running: { en: 'Checking. You can close this page.', zh: '正在核查。你可以关闭此页面。' },
  checked: { en: 'Checked {when}', zh: '核查于{when}' },
  startTitle: { en: 'Not checked yet', zh: '尚未核查' },
  startText: {
    en: 'The check trains two small models, each on half of the finished documents, and asks each about the other half. It takes a few minutes, covers the latest two million characters, and changes nothing.',
    zh: '核查会用已完成文档的两半各训练一个小模型，再让它们互查另一半。需要几分钟，范围为最近完成的 200 万字，不会改动任何标注。',
  },
  noneTitle: { en: 'Nothing to look at', zh: '没有需要查看的标注' },
  noneText: {
    en: 'An annotation leaves this list once it is changed or confirmed.',
    zh: '标注被修改或确认后，即从此列表中移除。',
  },
  noneConfirmed: { en: 'Annotations that you confirm are listed here.', zh: '你确认无误的标注会列在这里。' },
  open: { en: 'To look at', zh: '待查看' },
  confirmed: { en: 'Confirmed', zh: '已确认' },
  document: { en: 'Document {number}', zh: '文档 {number}' },
  marked: { en: 'Marked', zh: '现有标注' },
  expected: { en: 'Expected', zh: '更可能是' },
  nothing: { en: 'No annotation', zh: '不应标注' },
  modelSure: { en: 'The model gives it {percent}%.', zh: '模型的置信度为 {percent}%。' },
  modelNot: { en: 'The model does not propose it.', zh: '模型未给出此标注。' },
  elsewhere: {
    en: 'Labelled so in {uses} of {occurrences} uses elsewhere.',
    zh: '该词语在别处出现 {occurrences} 次，其中 {uses} 次这样标注。',
  },
  confirm: { en: 'It is right', zh: '标注无误' },
  unconfirm: { en: 'List it again', zh: '重新列为存疑' },
})
