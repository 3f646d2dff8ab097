import type { Language } from '#messages'
import { useLanguage } from '../i18n/language.ts'

type Wording = Record<Language, string>

const formats: Record<string, { name: string | Wording; about?: Wording }> = {
  jsonl: {
    name: 'Spanloop JSONL',
    about: { en: 'Keeps everything, and imports again unchanged.', zh: '保留全部信息，可原样再次导入。' },
  },
  text: { name: { en: 'Plain text', zh: '纯文本' } },
  doccano: {
    name: 'doccano JSONL',
    about: { en: 'For doccano: spans and relations.', zh: '供 doccano 使用：片段与关系。' },
  },
  uie: {
    name: { en: 'doccano JSONL for UIE', zh: 'doccano JSONL（UIE 约定）' },
    about: { en: "With events as PaddleNLP's UIE writes them.", zh: '事件按 PaddleNLP UIE 的约定书写。' },
  },
  brat: { name: 'brat', about: { en: 'A zip of .txt and .ann files.', zh: '包含 .txt 和 .ann 文件的压缩包。' } },
  cec: { name: 'CEC XML' },
  schema: {
    name: { en: 'Labels only', zh: '仅标注体系' },
    about: { en: 'A JSON file for another project or the command line.', zh: 'JSON 文件，可用于其他项目或命令行。' },
  },
}

/** How a file format is called and what it is for. One that is not listed goes by its code. */
export function useFormatNames() {
  const language = useLanguage()
  return (code: string) => {
    const { name = code, about } = formats[code] ?? {}
    return { name: typeof name === 'string' ? name : name[language], about: about?.[language] }
  }
}
