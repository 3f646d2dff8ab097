import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  documents: { en: 'Documents', zh: '文档' },
  complete: { en: 'Complete', zh: '已完成' },
  byYou: { en: 'Finished by you', zh: '你已完成' },
  continue: { en: 'Continue annotating', zh: '继续标注' },
  steps: { en: 'From texts to a corpus', zh: '从文本到语料库' },
  done: { en: 'Done', zh: '已完成' },
  importTitle: { en: 'Bring your texts', zh: '导入文本' },
  importText: {
    en: 'Plain text, or files labelled in doccano and other tools.',
    zh: '可以是纯文本，也可以是 doccano 等工具标注过的文件。',
  },
  importAction: { en: 'Import', zh: '导入' },
  schemaTitle: { en: 'Say what should be marked', zh: '定义要标注的内容' },
  schemaText: {
    en: 'Entities, events with their roles, and relations. Templates give you a start.',
    zh: '实体、事件及其论元角色、关系；可以从模板开始。',
  },
  schemaAction: { en: 'Edit labels', zh: '编辑标注体系' },
  labelTitle: { en: 'Annotate a few documents', zh: '标注几篇文档' },
  labelText: {
    en: 'Select text, pick a label, and finish the document. Every edit is saved at once.',
    zh: '选中文字、选择标签，再点“完成”。每一步都会立即保存。',
  },
  labelAction: { en: 'Annotate', zh: '去标注' },
  modelsTitle: { en: 'Let the model help', zh: '让模型来帮忙' },
  modelsText: {
    en: 'It learns from what you finish, and its suggestions appear in the editor.',
    zh: '模型从已完成的文档中学习，建议会直接出现在编辑器里。',
  },
  modelsAction: { en: 'See the model', zh: '查看模型' },
  teamTitle: { en: 'Add a second annotator', zh: '邀请第二位标注员' },
  teamText: {
    en: 'Two people on the same documents give you kappa for your paper.',
    zh: '两个人标注同一批文档，就能得到论文所需的 kappa。',
  },
  teamAction: { en: 'Invite', zh: '邀请' },
  exportTitle: { en: 'Take the corpus with you', zh: '导出语料' },
  exportText: { en: 'Download it at any time, finished or not.', zh: '无论是否全部完成，随时都可以下载。' },
  exportAction: { en: 'Export', zh: '导出' },
  waitingTitle: { en: 'Nothing to annotate yet', zh: '暂时没有可标注的文档' },
  waitingText: {
    en: "The project's manager has not imported documents yet. Come back once they have.",
    zh: '项目负责人还没有导入文档，请稍后再来。',
  },
})
