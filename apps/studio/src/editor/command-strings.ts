import { defineStrings } from '../i18n/define-strings.ts'

/** The names of commands and keys. */
export const useCommandText = defineStrings({
  selecting: { en: 'Selecting', zh: '选择文字' },
  moveCaret: { en: 'Move the caret', zh: '移动光标' },
  extendSelection: { en: 'Select', zh: '扩选' },
  byCharacter: { en: 'Hold to select part of a word', zh: '按住可选中单词的一部分' },
  openPicker: { en: 'Choose a label for the selection', zh: '为所选文字选择标签' },
  applyLabel: { en: 'Apply the label with this key', zh: '应用对应的标签' },
  fillRole: { en: 'Fill a role of the focused event', zh: '填写当前事件的角色' },
  cancel: { en: 'Cancel, then clear the focus', zh: '取消操作或退出当前标注' },

  labelling: { en: 'Labelling', zh: '标注' },
  find: { en: 'Find and select text', zh: '查找并选中文字' },
  relabel: { en: 'Change the label', zh: '更改标签' },
  link: { en: 'Link to another annotation', zh: '连接到另一标注' },
  flip: { en: 'Reverse the relation', zh: '反转关系方向' },
  reselect: { en: 'Change the boundary', zh: '调整边界' },
  fragment: { en: 'Add a separate fragment', zh: '添加不连续的片段' },
  everywhere: { en: 'Label every occurrence', zh: '标注所有相同文字' },
  classify: { en: 'Classify the document', zh: '为文档分类' },
  remove: { en: 'Delete', zh: '删除' },
  undo: { en: 'Undo', zh: '撤销' },
  redo: { en: 'Redo', zh: '重做' },

  suggestions: { en: 'Suggestions', zh: '建议' },
  nextSuggestion: { en: 'Next suggestion', zh: '下一条建议' },
  previousSuggestion: { en: 'Previous suggestion', zh: '上一条建议' },
  accept: { en: 'Accept', zh: '接受' },
  reject: { en: 'Reject', zh: '拒绝' },
  acceptAll: { en: 'Accept all', zh: '全部接受' },
  rejectAll: { en: 'Reject all', zh: '全部拒绝' },

  moving: { en: 'Getting around', zh: '导航' },
  nextAnnotation: { en: 'Next annotation', zh: '下一个标注' },
  previousAnnotation: { en: 'Previous annotation', zh: '上一个标注' },
  nextArgument: { en: 'Next argument of the event', zh: '当前事件的下一个论元' },
  previousArgument: { en: 'Previous argument of the event', zh: '当前事件的上一个论元' },
  palette: { en: 'All commands', zh: '全部命令' },
  shortcuts: { en: 'Keyboard shortcuts', zh: '键盘快捷键' },

  documents: { en: 'Documents', zh: '文档' },
  finish: { en: 'Finish and next', zh: '完成并继续' },
  skip: { en: 'Skip this document', zh: '跳过此文档' },
  back: { en: 'Previous document', zh: '上一篇文档' },
  reopen: { en: 'Mark as unfinished', zh: '标记为未完成' },
  stockUp: { en: 'Take documents for offline work', zh: '领取文档以便离线标注' },
})
