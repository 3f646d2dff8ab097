import type { Wording } from '../wording.ts'

export const simulationMessages = {
  'simulation.noSplit': {
    en: '{path} must be a folder that holds a file or folder named "{name}", such as {name}.jsonl.',
    zh: '{path} 必须是一个文件夹，其中含有名为“{name}”的文件或文件夹，例如 {name}.jsonl。',
  },
  'simulation.noLabels': {
    en: '{path} has no finished documents with labels, so there is nothing to replay.',
    zh: '{path} 中没有带标注的已完成文档，无法模拟。',
  },
} as const satisfies Wording
