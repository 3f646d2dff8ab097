import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  projects: { en: 'Projects', zh: '项目' },
  newProject: { en: 'New project', zh: '新建项目' },
  create: { en: 'Create project', zh: '创建项目' },
  firstTitle: { en: 'Start your first project', zh: '创建你的第一个项目' },
  firstText: {
    en: 'A project holds your texts, the labels to mark in them and the people who do it. A model learns from their work and suggests the rest.',
    zh: '项目包含文本、要标注的标签和参与的人员。模型会从已完成的标注中学习，并为其余文本给出建议。',
  },
  noneTitle: { en: 'You are in no project yet', zh: '你还没有加入任何项目' },
  noneText: { en: "Ask a project's manager for an invitation link.", zh: '请向项目负责人索取邀请链接。' },
  complete: { en: '{done} of {total} documents complete', zh: '已完成 {done} / {total} 篇' },
  noDocuments: { en: 'No documents yet', zh: '还没有文档' },
  demos: { en: 'Or look around a demo', zh: '或者先试试演示项目' },
  enDemo: { en: 'Storm reports, in English', zh: '风暴报告（英文）' },
  enDemoText: {
    en: 'Real tornado and flood narratives from NOAA. About half are model-labelled; the rest wait for you.',
    zh: '来自 NOAA 的真实龙卷风和洪水记录。约一半已由模型标注，其余等你来标。',
  },
  zhDemo: { en: 'Farm weather disasters, in Chinese', zh: '农业气象灾情（中文）' },
  zhDemoText: {
    en: 'Invented reports of storms, droughts and relief. More than half are model-labelled; the rest wait for you.',
    zh: '虚构的暴雨、干旱和救灾报告。一多半已由模型标注，其余等你来标。',
  },
  openDemo: { en: 'Try it', zh: '试用' },
  name: { en: 'Project name', zh: '项目名称' },
  description: { en: 'Description', zh: '项目说明' },
  language: { en: 'Language of the texts', zh: '文本语言' },
  zh: { en: 'Chinese', zh: '中文' },
  en: { en: 'English', zh: '英文' },
  other: { en: 'Other or mixed', zh: '其他或多语' },
  settings: { en: 'Settings', zh: '设置' },
  about: { en: 'About this project', zh: '项目信息' },
  delete: { en: 'Delete project', zh: '删除项目' },
  deleteText: {
    en: "Its documents, everyone's annotations and its models are deleted for good. Export them first if you may need them.",
    zh: '项目中的文档、所有人的标注和模型都将被永久删除。如有需要，请先导出。',
  },
  typeName: { en: 'Type "{name}" to confirm', zh: '请输入“{name}”以确认' },
})
