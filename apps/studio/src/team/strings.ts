import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Team', zh: '团队' },
  text: {
    en: "Annotators never see each other's work, so their agreement means something.",
    zh: '标注员互相看不到对方的标注，因此一致性结果是可信的。',
  },
  people: { en: 'People', zh: '成员' },
  invite: { en: 'Invite someone', zh: '邀请成员' },
  makeLink: { en: 'Make the link', zh: '生成链接' },
  link: { en: 'Invitation link', zh: '邀请链接' },
  linkText: {
    en: 'Send this link to one person. It works once, until {date}, and is shown only now.',
    zh: '请把链接发给一位成员。它只能使用一次，{date}前有效，且只显示这一次。',
  },
  name: { en: 'Name', zh: '姓名' },
  username: { en: 'Username', zh: '用户名' },
  role: { en: 'Role', zh: '角色' },
  roleOf: { en: 'Role of {name}', zh: '{name} 的角色' },
  annotatorText: { en: 'Labels documents, and sees only their own work.', zh: '标注文档，只能看到自己的标注。' },
  reviewerText: {
    en: "Also reads everyone's work and the agreement figures.",
    zh: '还可以查看所有人的标注和一致性结果。',
  },
  managerText: {
    en: 'Also imports, exports, edits the labels and invites people.',
    zh: '还可以导入、导出、修改标注体系和邀请成员。',
  },
  you: { en: 'You', zh: '你' },
  admin: { en: 'Administrator', zh: '管理员' },
  pending: { en: 'Unused invitation', zh: '未使用的邀请' },
  until: { en: 'Until {date}', zh: '{date}前有效' },
  withdraw: { en: 'Withdraw this invitation', zh: '撤回此邀请' },
  remove: { en: 'Remove {name}', zh: '移除 {name}' },
  removeText: {
    en: 'They can no longer open this project. Their annotations stay.',
    zh: '该成员将无法再打开此项目，其标注会保留。',
  },
  sharing: { en: 'Who labels what', zh: '任务分配' },
  sharingText: {
    en: 'A queue hands each person their next document. To report kappa, have at least two people label some of the same documents.',
    zh: '队列会自动为每个人分配下一篇文档。要报告 kappa，需要至少两个人标注同一批文档。',
  },
  perDocument: { en: 'Annotators per document', zh: '每篇文档的标注人数' },
  overlap: { en: 'Documents that get that many', zh: '多人标注的文档比例' },
  overlapText: { en: 'The rest go to one person.', zh: '其余文档只分给一个人。' },
  unassisted: { en: 'Of those, without suggestions', zh: '其中不显示建议的比例' },
  unassistedText: { en: 'Shared suggestions inflate agreement.', zh: '相同的建议会抬高一致性。' },
  tooFew: {
    en: 'Documents ask for {wanted} annotators, but the team has {count}. Invite more people, or none of those documents will be complete.',
    zh: '每篇文档需要 {wanted} 人标注，但团队只有 {count} 人。请邀请更多成员，否则这些文档无法完成。',
  },
  secondPass: { en: 'A second opinion on finished work', zh: '为已完成的文档补做第二遍标注' },
  secondPassText: {
    en: 'Draws at random from the documents that only one person has finished, and queues them for someone else.',
    zh: '从只有一个人完成的文档中随机抽取，交给另一位成员标注。',
  },
  howMany: { en: 'Number of documents', zh: '文档数量' },
  queueThem: { en: 'Queue them', zh: '加入队列' },
  queued: {
    en: ['{count} document was queued for a second person.', '{count} documents were queued for a second person.'],
    zh: '已将 {count} 篇文档加入第二遍标注的队列。',
  },
  practice: { en: 'A practice round', zh: '试标' },
  practiceText: {
    en: 'Everyone labels the same few documents first, which shows where the guidelines are unclear. They get their own kappa and stay out of the final one. Select them in the document list, and choose "Use for practice".',
    zh: '让所有成员先标注同一小批文档，以发现规范中不清楚的地方。试标文档单独计算 kappa，不计入最终结果。请在文档列表中选中它们，再选择“设为试标文档”。',
  },
  chooseDocuments: { en: 'Choose documents', zh: '选择文档' },
  imported: { en: 'Imported work', zh: '导入的标注' },
  importedText: {
    en: 'These names came with imported files. If one of them has joined the team since, give them their work, so that they can go on with it.',
    zh: '这些名字来自导入的文件。如果其中有人后来加入了团队，可以把标注归到其名下，以便继续修改。',
  },
  give: { en: 'Give to a member', zh: '归到成员名下' },
  giveTitle: { en: 'The work of "{name}"', zh: '“{name}”的标注' },
  giveText: {
    en: "It becomes that member's own, for good, except in documents that they have worked on here.",
    zh: '这些标注将永久归该成员所有；该成员已在此标注过的文档除外。',
  },
  member: { en: 'Member', zh: '成员' },
  given: {
    en: ['The work on {count} document was handed over.', 'The work on {count} documents was handed over.'],
    zh: '已转交 {count} 篇文档的标注。',
  },
})
