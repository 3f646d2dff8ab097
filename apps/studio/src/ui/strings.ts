import { defineStrings } from '../i18n/define-strings.ts'

export const useCommonText = defineStrings({
  cancel: { en: 'Cancel', zh: '取消' },
  close: { en: 'Close', zh: '关闭' },
  save: { en: 'Save', zh: '保存' },
  saved: { en: 'Saved', zh: '已保存' },
  copy: { en: 'Copy', zh: '复制' },
  copied: { en: 'Copied', zh: '已复制' },
  retry: { en: 'Try again', zh: '重试' },
  loading: { en: 'Loading', zh: '加载中' },
  undo: { en: 'Undo', zh: '撤销' },
  annotator: { en: 'Annotator', zh: '标注员' },
  reviewer: { en: 'Reviewer', zh: '审核员' },
  manager: { en: 'Manager', zh: '项目负责人' },
  documents: { en: ['{count} document', '{count} documents'], zh: '{count} 篇文档' },
  outOf: { en: '{done} of {total}', zh: '{done} / {total}' },
  importDocuments: { en: 'Import documents', zh: '导入文档' },
  startAnnotating: { en: 'Start annotating', zh: '开始标注' },
})
