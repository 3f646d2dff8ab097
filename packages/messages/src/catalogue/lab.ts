import type { Wording } from '../wording.ts'

export const labMessages = {
  'lab.releaseFormat': {
    en: 'This release is in another format. Experiments need a release in Spanloop JSONL, which loses nothing.',
    zh: '该版本是其他格式。实验需要 Spanloop JSONL 格式的版本，只有这种格式不丢失信息。',
  },
  'lab.noTest': {
    en: 'This split leaves no finished document to test on. Choose another split, or fewer folds.',
    zh: '按这种划分，没有可用于测试的已完成文档。请换一种划分方式，或减少折数。',
  },
  'lab.noTrain': {
    en: 'This split leaves no finished document to train on. Choose another split.',
    zh: '按这种划分，没有可用于训练的已完成文档。请换一种划分方式。',
  },
  'lab.tooManyRuns': {
    en: 'That would be {count} runs, and an experiment can have {limit}. Use fewer models, seeds or folds.',
    zh: '这样共有 {count} 次训练，而一个实验最多 {limit} 次。请减少模型、随机种子或折数。',
  },
  'lab.tooManySystems': {
    en: 'An experiment can compare {limit} systems. Remove one, or start another experiment.',
    zh: '一个实验最多比较 {limit} 个系统。请删除一个，或新建实验。',
  },
  'lab.nothingNew': {
    en: 'The experiment has these models already.',
    zh: '实验中已有这些模型。',
  },
  'lab.unfitModel': {
    en: '{model} is for a kind of annotation that the labels do not have, so it would have nothing to learn.',
    zh: '{model} 针对的标注类型在标签体系中不存在，因此没有可学习的内容。',
  },
  'lab.unknownSwitch': {
    en: '{model} has no part named "{name}" to turn off.',
    zh: '{model} 没有名为“{name}”的可关闭部分。',
  },
  'lab.unknownLabels': {
    en: 'Predicted labels that the release does not have, which count as wrong: {labels}.',
    zh: '以下预测标签不在该版本中，均计为错误：{labels}。',
  },
  'lab.notTrained': {
    en: 'These are imported predictions, so there is no model to use.',
    zh: '这是导入的预测结果，没有可用的模型。',
  },
  'lab.newer': {
    en: 'This experiment was made by a newer Spanloop. Upgrade Spanloop to open it.',
    zh: '该实验由更新的 Spanloop 创建。请升级后再打开。',
  },
  'run.otherModel': {
    en: 'The worker trained another model than was asked for. Upgrade Spanloop on that computer.',
    zh: '训练机训练的不是指定的模型。请升级那台电脑上的 Spanloop。',
  },
  'checkpoint.gone': {
    en: "This run's model is no longer kept. Choose a later run, or train again.",
    zh: '这次训练的模型已不再保留。请选择较新的训练，或重新训练。',
  },
  'checkpoint.noneInProject': {
    en: 'The project "{name}" has no model yet.',
    zh: '项目“{name}”还没有模型。',
  },
  'checkpoint.notCheckpointFile': {
    en: 'This file is not a Spanloop model. Give one that the studio downloaded, or a zip of the folder that "spanloop train" wrote.',
    zh: '该文件不是 Spanloop 模型。请使用从本系统下载的模型文件，或“spanloop train”所写文件夹的 zip 压缩包。',
  },
  'checkpoint.outsideFile': {
    en: 'This model refers to files outside itself, which no model from Spanloop does, so it is refused.',
    zh: '该模型引用了自身以外的文件，而 Spanloop 生成的模型不会这样，因此不予接受。',
  },
  'checkpoint.noSharedLabels': {
    en: "None of this model's entity or event types has a namesake in the project. Rename the labels, or let the model's labels be added.",
    zh: '该模型的实体类型和事件类型在项目中都没有同名标签。请修改标签名称，或允许添加模型的标签。',
  },
  'checkpoint.sawHeldOut': {
    en: 'This model was trained on {count} documents that this project holds out or is still labelling, so it would give their answers away. In the lab, "Use for suggestions" trains it again without them.',
    zh: '该模型的训练数据中有 {count} 篇是本项目的留出文档或仍在标注的文档，使用它会泄露答案。请在实验室中选择“用于标注建议”，系统会排除这些文档重新训练。',
  },
} as const satisfies Wording
