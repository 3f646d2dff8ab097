import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Export', zh: '导出' },
  text: {
    en: 'Download the corpus, after seeing what the file will hold.',
    zh: '先确认文件将包含的内容，再下载语料。',
  },
  format: { en: 'Format', zh: '格式' },
  content: { en: 'Content', zh: '内容' },
  final: { en: 'One version each', zh: '每篇文档一个版本' },
  finalText: {
    en: 'The adjudicated one, or what all its annotators agree on.',
    zh: '裁定后的版本，或所有标注员一致的版本。',
  },
  finished: { en: "Every annotator's version", zh: '每位标注员的版本' },
  finishedText: { en: 'All finished work, with who did it.', zh: '所有已完成的标注，注明标注者。' },
  everything: { en: 'Everything', zh: '全部内容' },
  everythingText: { en: 'Unfinished work and unlabelled text too.', zh: '包括未完成的标注和未标注的文本。' },
  holds: { en: 'The file will hold', zh: '文件将包含' },
  documents: { en: 'Documents', zh: '文档' },
  versions: { en: 'Versions', zh: '标注版本' },
  annotations: { en: 'Annotations', zh: '标注' },
  labels: { en: 'Labels', zh: '标签' },
  leftOut: { en: 'Left out or changed', zh: '未包含或有改动的内容' },
  complete: { en: 'Nothing is left out.', zh: '没有遗漏任何内容。' },
  empty: {
    en: 'The file would be empty. Finish some documents first, or choose "Everything".',
    zh: '文件将是空的。请先完成一些文档，或选择“全部内容”。',
  },
  download: { en: 'Download', zh: '下载' },
})
