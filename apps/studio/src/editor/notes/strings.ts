import { defineStrings } from '../../i18n/define-strings.ts'

export const useNoteText = defineStrings({
  comment: { en: 'Comment', zh: '评论' },
  onDocument: { en: 'Comment on this document', zh: '评论此文档' },
  onMark: { en: 'Comment on {words}', zh: '评论 {words}' },
  askReviewer: { en: 'Ask a reviewer', zh: '请审核员查看' },
  asked: { en: 'For a reviewer', zh: '待审核员查看' },
  send: { en: 'Send', zh: '发送' },
  reply: { en: 'Reply', zh: '回复' },
  resolve: { en: 'Resolve', zh: '标记已解决' },
  reopen: { en: 'Reopen', zh: '重新打开' },
  resolved: { en: 'Resolved', zh: '已解决' },
  remove: { en: 'Delete', zh: '删除' },
  otherMark: { en: 'About an annotation that is not in this version', zh: '针对的标注不在此版本中' },
  noComments: {
    en: 'No comments yet. Other annotators see yours only once everyone has finished.',
    zh: '还没有评论。所有人都完成后，其他标注员才能看到你的评论。',
  },
  history: { en: 'History', zh: '修改记录' },
  noHistory: { en: 'Nothing has been changed yet.', zh: '还没有任何修改。' },
  inSet: { en: 'in the version of {name}', zh: '在 {name} 的版本中' },
  inGold: { en: 'in the gold', zh: '在裁定结果中' },
  corrected: { en: 'Corrected the text: “{words}”', zh: '更正了正文：“{words}”' },
  restore: { en: 'Restore this state', zh: '恢复到此状态' },
  restoreBefore: { en: 'Restore the state before it', zh: '恢复到此前的状态' },
  restored: {
    en: 'Restored. The history keeps the state before it too.',
    zh: '已恢复。恢复前的状态仍保留在修改记录中。',
  },
  older: { en: 'Show older changes', zh: '显示更早的修改' },
})
