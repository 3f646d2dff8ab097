import type { Wording } from '../wording.ts'

export const serverMessages = {
  'server.unreachable': {
    en: 'The server at {url} does not answer. Check that it is running and that you are online.',
    zh: '无法连接服务器 {url}。请确认它正在运行且网络正常。',
  },
  'server.badAnswer': {
    en: "The server's answer could not be read (status {status}). Try again in a moment.",
    zh: '无法读取服务器的应答（状态码 {status}）。请稍后重试。',
  },
  'access.signedOut': { en: 'Sign in to go on.', zh: '请先登录。' },
  'access.denied': { en: 'Your role does not allow this.', zh: '您的角色无权执行此操作。' },
  'schema.stale': {
    en: 'Someone else changed the schema meanwhile. Reload it and make your change again.',
    zh: '标注体系已被他人修改。请重新加载后再修改。',
  },
  'document.blind': {
    en: "Finish or skip your own labelling of this document before you look at other people's.",
    zh: '请先完成或跳过您对本文档的标注，再查看他人的标注。',
  },
  'document.taken': {
    en: 'This document has gone to as many people as were asked. Take the next one from the queue.',
    zh: '本文档的标注人数已满。请从队列中领取下一篇。',
  },
  'change.otherUser': {
    en: 'These edits were made by another account. Sign in with that account to save them.',
    zh: '这些修改来自另一个账号。请登录该账号以保存。',
  },
} as const satisfies Wording
