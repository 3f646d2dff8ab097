import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Documents', zh: '文档' },
  number: { en: 'No.', zh: '序号' },
  document: { en: 'Document', zh: '文档' },
  mine: { en: 'Your work', zh: '我的进度' },
  finishedBy: { en: 'Finished by', zh: '完成人数' },
  annotators: { en: 'Annotators', zh: '标注员' },
  anyStatus: { en: 'Any status', zh: '全部状态' },
  none: { en: 'Not started', zh: '未开始' },
  open: { en: 'In progress', zh: '进行中' },
  finished: { en: 'Finished', zh: '已完成' },
  skipped: { en: 'Skipped', zh: '已跳过' },
  workOf: { en: '{name}: {status}', zh: '{name}：{status}' },
  emptyTitle: { en: 'No documents yet', zh: '还没有文档' },
  emptyText: { en: 'Import text files, or a corpus that is labelled already.', zh: '请导入文本文件，或已标注的语料。' },
  emptyWait: {
    en: "They appear here once the project's manager imports them.",
    zh: '项目负责人导入后，文档会显示在这里。',
  },
  noMatchTitle: { en: 'No document matches', zh: '没有符合条件的文档' },
  noMatchText: { en: 'Try fewer filters.', zh: '请减少筛选条件再试。' },
  clear: { en: 'Clear the filters', zh: '清除筛选条件' },
})
