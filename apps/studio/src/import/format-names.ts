import type { Language } from '#messages'
import { useLanguage } from '../i18n/language.ts'

type Wording = Record<Language, string>

const formats: Record<string, { name: string | Wording; about?: Wording }> = {
  jsonl: {
    name: 'Spanloop JSONL',
    about: {
      en: 'Keeps annotations whole, and imports again unchanged. Imported suggestions and the excluded and practice flags are only in the project archive.',
      zh: '完整保留标注，可原样再次导入。导入的建议以及“已排除”“练习”状态只保存在项目存档中。',
    },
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
  'label-studio': {
    name: 'Label Studio JSON',
    about: { en: 'For Label Studio: spans, relations and classes.', zh: '供 Label Studio 使用：片段、关系与类别。' },
  },
  brat: {
    name: 'brat',
    about: { en: 'A zip of text and standoff files, with real events.', zh: '文本与标注文件的压缩包，保留事件结构。' },
  },
  duee: { name: 'DuEE', about: { en: 'Events with their arguments.', zh: '事件及其论元。' } },
  duie: { name: 'DuIE', about: { en: 'Relation triples, without offsets.', zh: '关系三元组，不含偏移量。' } },
  conll: { name: 'CoNLL (BIO)', about: { en: 'One token and its tag on each line.', zh: '每行一个词及其标签。' } },
  dygie: {
    name: 'DyGIE++',
    about: { en: 'Tokens, entities, relations and events.', zh: '词序列、实体、关系与事件。' },
  },
  textee: {
    name: 'TextEE',
    about: { en: 'For TextEE and OneIE event models.', zh: '供 TextEE 与 OneIE 事件模型使用。' },
  },
  csv: { name: 'CSV', about: { en: 'A table with one row for each event.', zh: '表格，每个事件一行。' } },
  xlsx: { name: 'Excel', about: { en: 'A table with one row for each event.', zh: '表格，每个事件一行。' } },
  docx: { name: 'Word' },
  pdf: { name: 'PDF' },
  html: { name: { en: 'Web page', zh: '网页' } },
  cec: { name: 'CEC XML' },
  conllu: { name: 'CoNLL-U' },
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
