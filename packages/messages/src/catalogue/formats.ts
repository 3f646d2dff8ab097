import type { Wording } from '../wording.ts'

export const formatMessages = {
  'file.missing': { en: 'There is no file or folder at {path}.', zh: '{path} 处没有文件或文件夹。' },
  'file.unreadable': { en: '{path} cannot be read: {reason}', zh: '无法读取 {path}：{reason}' },
  'file.notRegular': {
    en: '{path} is a pipe or a device. Save its content as a file first.',
    zh: '{path} 是管道或设备。请先将其内容保存为文件。',
  },
  'file.tooLarge': {
    en: 'The file is larger than the limit of {limit} MB. Split it into smaller files.',
    zh: '文件超过 {limit} MB 的上限。请拆分为较小的文件。',
  },
  'file.newer': {
    en: 'This has format version {version}, from a newer Spanloop. Upgrade Spanloop to read it.',
    zh: '此内容的格式版本为 {version}，来自更新的 Spanloop。请升级后再读取。',
  },
  'line.tooLong': {
    en: 'This line or item is larger than the limit of {limit} MB, so the rest of the file was not read.',
    zh: '此行或此条目超过 {limit} MB 的上限，文件的其余部分未读取。',
  },
  'encoding.unknown': {
    en: '"{encoding}" is not the name of an encoding. Common ones are utf-8, gb18030, big5 and utf-16.',
    zh: '“{encoding}”不是有效的编码名称。常用编码有 utf-8、gb18030、big5 和 utf-16。',
  },
  'encoding.wrong': {
    en: 'The file is not {encoding} text throughout. Choose its encoding (--encoding), or save it again as UTF-8.',
    zh: '文件并非完整的 {encoding} 文本。请指定其编码（--encoding），或另存为 UTF-8。',
  },
  'document.empty': { en: 'A document without text was left out.', zh: '已略过一篇没有文字的文档。' },
  'document.tooLong': {
    en: 'The document has more than {limit} characters. Import it by paragraph or by line, or split it.',
    zh: '文档超过 {limit} 个字符。请按段落或按行导入，或将其拆分。',
  },
  'json.syntax': { en: 'This is not valid JSON: {reason}', zh: '这不是有效的 JSON：{reason}' },
  'json.notObject': {
    en: 'A JSON object was expected here, with a "text" field.',
    zh: '此处应为 JSON 对象，且含有“text”字段。',
  },
  'json.missingField': { en: 'The field "{field}" is missing.', zh: '缺少字段“{field}”。' },
  'json.badField': { en: 'The field "{field}" cannot be {value}.', zh: '字段“{field}”不能是 {value}。' },
  'json.unknownField': { en: '"{field}" is not a field of this format.', zh: '此格式没有字段“{field}”。' },
  'span.textMismatch': {
    en: 'The span from {start} to {end} is given as "{quote}" but covers "{covered}". Offsets count Unicode code points, and the end is exclusive.',
    zh: '片段 {start}–{end} 写作“{quote}”，实际对应“{covered}”。偏移量按 Unicode 码位计数，不含终点。',
  },
  'mark.duplicateId': { en: 'Two annotations have the id "{id}".', zh: '两个标注使用了同一编号“{id}”。' },
  'argument.noFiller': {
    en: 'The argument "{role}" needs either "start" and "end", or a "ref".',
    zh: '论元“{role}”需要“start”和“end”，或者“ref”。',
  },
  'argument.refMismatch': {
    en: 'The offsets of the argument "{role}" differ from those of "{ref}", which it refers to.',
    zh: '论元“{role}”的偏移量与其引用的“{ref}”不一致。',
  },
  'schema.unknownType': {
    en: 'The schema refers to "{label}" but lists no entity or event type of that name.',
    zh: '标注体系引用了“{label}”，但没有列出同名的实体或事件类型。',
  },
  'loss.fragments': {
    en: 'Discontinuous spans written as one range, gaps included: {count}.',
    zh: '不连续片段被写成包含间隔的连续片段：{count} 处。',
  },
} as const satisfies Wording
