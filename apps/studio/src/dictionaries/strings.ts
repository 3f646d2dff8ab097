import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Dictionaries', zh: '词典' },
  about: {
    en: 'Lists of phrases and patterns. One that has a label is suggested to annotators at once, before any model is trained.',
    zh: '词表和匹配规则。指定标签后，无需等待模型训练，标注员立即就能看到建议。',
  },
  none: { en: 'No dictionaries yet', zh: '还没有词典' },
  noneText: {
    en: 'Upload a list of terms, type one in, or start from a ready-made pattern for times, amounts or place names.',
    zh: '可以上传术语表、直接输入，或从现成的时间、数量、地名规则开始。',
  },
  noneForAnnotator: { en: 'A manager of this project can add some.', zh: '项目负责人可以添加。' },
  upload: { en: 'Upload a file', zh: '上传文件' },
  newList: { en: 'New list', zh: '新建词表' },
  newPattern: { en: 'New pattern', zh: '新建匹配规则' },
  ownPattern: { en: 'Write my own', zh: '自己编写' },
  zhPatterns: { en: 'Ready-made, for Chinese', zh: '现成规则（中文）' },
  enPatterns: { en: 'Ready-made, for English', zh: '现成规则（英文）' },
  time: { en: 'Times', zh: '时间' },
  amount: { en: 'Amounts', zh: '数量' },
  place: { en: 'Place names', zh: '地名' },

  name: { en: 'Name', zh: '名称' },
  suggests: { en: 'Suggested as', zh: '建议为' },
  noLabel: { en: 'Not suggested', zh: '不作建议' },
  noLabelText: {
    en: 'Without a label it only serves models that read a dictionary, and the clean-up of predictions.',
    zh: '不指定标签时，仅供使用词典的模型和预测结果的清理使用。',
  },
  roleText: {
    en: 'A role is suggested for the nearest event in the same sentence.',
    zh: '角色会建议给同一句中最近的事件。',
  },
  content: { en: 'Content', zh: '内容' },
  phraseCount: { en: ['{count} phrase', '{count} phrases'], zh: '{count} 个词语' },
  phrases: { en: 'Phrases', zh: '词语' },
  phrasesText: {
    en: 'One on each line. Case and full-width forms do not matter.',
    zh: '每行一个，不区分大小写和全半角。',
  },
  pattern: { en: 'Pattern', zh: '匹配规则' },
  patternText: { en: 'A regular expression, matched within each sentence.', zh: '正则表达式，在每个句子内匹配。' },
  digits: { en: 'one or more digits', zh: '一个或多个数字' },
  either: { en: 'either word', zh: '两者之一' },
  optional: { en: 'may be absent', zh: '可有可无' },
  characters: { en: 'two to four Chinese characters', zh: '二至四个汉字' },
  spanGroup: { en: 'mark only this part', zh: '只标注这一部分' },
  edit: { en: 'Edit {name}', zh: '编辑“{name}”' },
  download: { en: 'Download {name}', zh: '下载“{name}”' },
  delete: { en: 'Delete {name}', zh: '删除“{name}”' },
  deleted: { en: '“{name}” was deleted.', zh: '已删除“{name}”。' },
  discard: { en: 'Close without saving your changes?', zh: '不保存修改就关闭吗？' },

  trial: { en: 'In your documents', zh: '在文档中的效果' },
  trialIdle: { en: 'Matches appear here as you type.', zh: '输入时，这里会显示匹配结果。' },
  noDocuments: { en: 'Import documents to see what it matches.', zh: '导入文档后即可查看匹配结果。' },
  matches: {
    en: [
      '{count} match in {documents} of {searched} documents searched',
      '{count} matches in {documents} of {searched} documents searched',
    ],
    zh: '检索了 {searched} 篇文档，在 {documents} 篇中匹配到 {count} 处',
  },

  uploadText: {
    en: 'A text file with one phrase on each line, a CSV file or an Excel workbook. A column of label names splits it by label.',
    zh: '每行一个词语的文本文件、CSV 文件或 Excel 工作簿。若有一列是标签名称，将按标签拆分。',
  },
  file: { en: 'File', zh: '文件' },
  chooseFile: { en: 'Choose a file', zh: '选择文件' },
  encoding: { en: 'Encoding', zh: '编码' },
  encodingText: { en: 'Change it if the phrases look garbled.', zh: '词语显示为乱码时请修改。' },
  automatic: { en: 'Automatic', zh: '自动识别' },
  add: { en: 'Add', zh: '添加' },
})
