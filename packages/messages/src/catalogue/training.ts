import type { Wording } from '../wording.ts'

export const trainingMessages = {
  'checkpoint.newer': {
    en: 'This checkpoint has format version {version}, from a newer Spanloop. Upgrade Spanloop to use it.',
    zh: '该模型的格式版本为 {version}，来自更新的 Spanloop。请升级后再使用。',
  },
  'checkpoint.malformed': {
    en: "The checkpoint's manifest cannot be read: {reason}",
    zh: '无法读取模型清单：{reason}',
  },
  'checkpoint.encoderMismatch': {
    en: "The checkpoint's heads were trained for another encoder, so it cannot be used. Train it again.",
    zh: '该模型的任务头是为另一个编码器训练的，无法使用。请重新训练。',
  },
} as const satisfies Wording
