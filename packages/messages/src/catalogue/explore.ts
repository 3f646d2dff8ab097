import type { Wording } from '../wording.ts'

export const exploreMessages = {
  'disputes.tooFew': {
    en: 'There are too few finished documents with entities or events to check them against each other. Finish some more first.',
    zh: '含实体或事件的已完成文档太少，无法相互核对。请先多完成一些文档。',
  },
  'predictions.noModel': {
    en: 'This project has no model yet. Finish some documents, and one will be trained.',
    zh: '本项目还没有模型。完成一些文档后即会自动训练。',
  },
  'predictions.modelGone': {
    en: 'That model is no longer stored. Use the current one.',
    zh: '该模型已不再保存。请使用当前模型。',
  },
  'predictions.tooMuchText': {
    en: 'The texts have {length} characters, and one request may have {limit}. Send fewer at a time.',
    zh: '文本共 {length} 个字符，而每次请求最多 {limit} 个。请分批发送。',
  },
  'predictions.busy': {
    en: 'Too many requests for predictions are waiting. Try again in a moment.',
    zh: '等待预测的请求过多。请稍后重试。',
  },
  'modelJob.running': {
    en: 'This is running already. Wait for it, or stop it first.',
    zh: '该任务已在运行。请等待完成，或先停止。',
  },
  'aliases.repeated': {
    en: '"{name}" is in two rows of the aliases. Keep it in one.',
    zh: '“{name}”出现在别名表的两行中。请只保留一处。',
  },
  'aliases.tooMany': {
    en: 'The table of aliases can hold {limit} names. Remove some first.',
    zh: '别名表最多容纳 {limit} 个名称。请先删除一些。',
  },
} as const satisfies Wording
