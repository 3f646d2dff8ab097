import type { Wording } from '../wording.ts'

export const backupMessages = {
  'backup.exists': {
    en: '{folder} exists already. Give the backup a new name.',
    zh: '{folder} 已存在。请为备份另取一个名称。',
  },
  'backup.noRoom': {
    en: 'The disk that holds {folder} has too little free space for a backup. Free some space and try again.',
    zh: '{folder} 所在磁盘的剩余空间不足，无法备份。请腾出空间后重试。',
  },
  'backup.cannotWrite': { en: '{folder} could not be written: {reason}', zh: '无法写入 {folder}：{reason}' },
  'backup.notOne': {
    en: '{folder} is not a complete Spanloop backup: it has no readable backup.json.',
    zh: '{folder} 不是完整的 Spanloop 备份：其中没有可读的 backup.json。',
  },
  'backup.damaged': {
    en: 'The backup is damaged: {file} is missing or has changed. Nothing was restored.',
    zh: '备份已损坏：{file} 缺失或已被改动。未恢复任何内容。',
  },
  'backup.notEmpty': {
    en: '{folder} is not empty, and a restore never replaces anything. Name a new folder with --data.',
    zh: '{folder} 不是空文件夹，恢复操作不会覆盖任何内容。请用 --data 指定一个新文件夹。',
  },
} as const satisfies Wording
