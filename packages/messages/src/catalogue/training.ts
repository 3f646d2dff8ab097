import type { Wording } from '../wording.ts'

export const trainingMessages = {
  'checkpoint.newer': {
    en: 'This checkpoint has format version {version}, from a newer Spanloop. Upgrade Spanloop to use it.',
    zh: '该模型的格式版本为 {version}，来自更新的 Spanloop。请升级后再使用。',
  },
  'training.wrongModel': {
    en: '{model} has nothing to learn here: the labels that it is for are not in the schema. Choose another model.',
    zh: '{model} 在这里无可学习的内容：标签体系中没有它所处理的标签。请选择其他模型。',
  },
  'training.noDictionaries': {
    en: 'The model {model} does not use dictionaries. Leave out --dictionary, or choose sskem or cwef-gcn.',
    zh: '模型 {model} 不使用词典。请去掉 --dictionary，或改用 sskem 或 cwef-gcn。',
  },
  'training.unknownSwitch': {
    en: 'The model {model} has no switch named "{name}".',
    zh: '模型 {model} 没有名为“{name}”的开关。',
  },
  'checkpoint.malformed': {
    en: "The checkpoint's manifest cannot be read: {reason}",
    zh: '无法读取模型清单：{reason}',
  },
  'checkpoint.encoderMismatch': {
    en: "The checkpoint's heads were trained for another encoder, so it cannot be used. Train it again.",
    zh: '该模型的任务头是为另一个编码器训练的，无法使用。请重新训练。',
  },
  'checkpoint.notFound': {
    en: '{path} is not a checkpoint. Give the folder that "spanloop train -o" wrote.',
    zh: '{path} 不是模型文件夹。请指定“spanloop train -o”写出的文件夹。',
  },
  'checkpoint.damagedPart': {
    en: "The checkpoint's file {hash} is missing or damaged. Copy the checkpoint again, or train it again.",
    zh: '模型文件 {hash} 缺失或已损坏。请重新复制或重新训练。',
  },
  'checkpoint.folderInUse': {
    en: '{path} exists and is not a checkpoint. Give a new or empty folder.',
    zh: '{path} 已存在且不是模型文件夹。请指定新的或空的文件夹。',
  },
  'device.unavailable': {
    en: 'The device "{device}" cannot be used here: {reason}',
    zh: '无法在本机使用设备“{device}”：{reason}',
  },
  'training.nothingToLearn': {
    en: 'There is nothing to learn from yet. Finish at least one document that has an entity or an event.',
    zh: '还没有可供学习的内容。请至少完成一篇含有实体或事件的文档。',
  },
  'training.devInTrain': {
    en: '{count} of the dev documents are in the training data too, so they are left out of the thresholds and scores.',
    zh: '验证集中有 {count} 篇文档也在训练数据中，因此不参与设定阈值和评分。',
  },
  'training.smallDev': {
    en: 'With fewer than ten dev documents, the default thresholds are used and no score is given.',
    zh: '验证文档不足十篇，因此使用默认阈值，且不给出评分。',
  },
  'training.diverged': {
    en: 'Training became unstable at step {step} and was stopped. Try again, or choose another encoder.',
    zh: '训练在第 {step} 步变得不稳定，已停止。请重试或更换编码器。',
  },
} as const satisfies Wording
