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
  'loss.entities': { en: 'Entities left out: {count}.', zh: '未写出的实体：{count} 个。' },
  'loss.events': { en: 'Events left out: {count}.', zh: '未写出的事件：{count} 个。' },
  'loss.arguments': { en: 'Arguments left out: {count}.', zh: '未写出的论元：{count} 个。' },
  'loss.relinked': {
    en: 'Arguments and relations that will point to another entity on the same words: {count}.',
    zh: '将改为指向同一片段上另一实体的论元和关系：{count} 个。',
  },
  'loss.clusters': {
    en: 'Coreference relations whose direction or ends are lost in their cluster: {count}.',
    zh: '并入共指簇后丢失方向或端点的共指关系：{count} 条。',
  },
  'loss.relations': { en: 'Relations between entities left out: {count}.', zh: '未写出的实体关系：{count} 条。' },
  'loss.eventRelations': { en: 'Relations between events left out: {count}.', zh: '未写出的事件关系：{count} 条。' },
  'loss.classes': { en: 'Document classes left out: {count}.', zh: '未写出的文档类别：{count} 个。' },
  'loss.eventArguments': {
    en: 'Arguments that are events, written as the span of their trigger: {count}.',
    zh: '以事件充当的论元被写成其触发词片段：{count} 个。',
  },
  'loss.bareArguments': {
    en: 'Arguments without an entity, written as entities named after their role: {count}.',
    zh: '没有对应实体的论元被写成以角色命名的实体：{count} 个。',
  },
  'loss.attributes': { en: 'Attributes left out: {count}.', zh: '未写出的属性：{count} 个。' },
  'loss.provenance': {
    en: 'Annotations written without their score or origin: {count}.',
    zh: '未写出置信度或来源的标注：{count} 个。',
  },
  'loss.comments': { en: 'Comments left out: {count}.', zh: '未写出的评论：{count} 条。' },
  'loss.parses': { en: 'Dependency parses left out: {count}.', zh: '未写出的依存句法分析结果：{count} 份。' },
  'loss.commentDetails': {
    en: 'Comments written without their author or the annotation that they are about: {count}.',
    zh: '未写出作者或所针对标注的评论：{count} 条。',
  },
  'loss.meta': { en: 'Documents written without their metadata: {count}.', zh: '未写出元数据的文档：{count} 篇。' },
  'loss.annotator': {
    en: 'Annotation sets written without their annotator or gold mark: {count}.',
    zh: '未写出标注者或金标准标记的标注集：{count} 份。',
  },
  'loss.status': {
    en: 'Unfinished or suggested annotation sets that will look like finished ones: {count}.',
    zh: '未完成或仅为建议、但导出后形同已完成的标注集：{count} 份。',
  },
  'loss.emptyFinished': {
    en: 'Finished documents with nothing to mark, which will look like unlabelled ones: {count}.',
    zh: '已完成但无可标注内容、导出后形同未标注的文档：{count} 篇。',
  },
  'loss.codePoints': {
    en: "Documents with an emoji or a rare character before a span: {count}. Their offsets count code points, as Python does. To open them in doccano's editor, export with UTF-16 offsets (--out-offsets utf-16).",
    zh: '片段之前含有表情符号或生僻字的文档：{count} 篇。其偏移量按码位计数，与 Python 一致。如需在 doccano 编辑器中打开，请以 UTF-16 偏移量导出（--out-offsets utf-16）。',
  },
  'loss.lineBreaks': {
    en: 'Spans that cross a line break, written as a fragment on each line: {count}.',
    zh: '跨行片段被写成每行一段的不连续片段：{count} 处。',
  },
  'loss.fileNames': {
    en: 'Documents whose id was changed to make a file name: {count}.',
    zh: '为生成文件名而更改了编号的文档：{count} 篇。',
  },
  'file.notText': {
    en: 'This is not a text file, nor a kind of file that Spanloop reads. If it is text, choose its encoding (--encoding).',
    zh: '这不是文本文件，也不是 Spanloop 能读取的文件类型。如确为文本，请指定其编码（--encoding）。',
  },
  'file.passedOver': {
    en: 'Not read, since its name shows no format that Spanloop knows.',
    zh: '未读取：从文件名看不出 Spanloop 支持的格式。',
  },
  'file.unwritable': { en: '{path} cannot be written: {reason}', zh: '无法写入 {path}：{reason}' },
  'encoding.guessed': {
    en: 'Read as {encoding}. If the text looks wrong, choose its encoding (--encoding).',
    zh: '已按 {encoding} 读取。如文字显示异常，请指定其编码（--encoding）。',
  },
  'text.noColumn': {
    en: 'Choose the column or key that holds the text (--text-column). There are: {columns}.',
    zh: '请指定正文所在的列或键（--text-column）。现有：{columns}。',
  },
  'zip.broken': { en: 'The zip file is damaged: {reason}', zh: '压缩包已损坏：{reason}' },
  'zip.encrypted': { en: 'The zip file has a password. Unpack it first.', zh: '压缩包设有密码。请先解压。' },
  'zip.nested': {
    en: 'A zip file inside another is not read. Unpack the outer one first.',
    zh: '不读取压缩包内的压缩包。请先解压外层。',
  },
  'zip.bomb': {
    en: 'The file would unpack to more than {limit} MB, so it was refused as a possible zip bomb. If it is genuine, unpack or split it first.',
    zh: '文件解压后将超过 {limit} MB，疑似压缩炸弹，已拒绝。如文件可信，请先解压或拆分。',
  },
  'zip.tooManyFiles': {
    en: 'The zip file holds more than {limit} files. Split it.',
    zh: '压缩包内文件超过 {limit} 个。请拆分。',
  },
  'xml.syntax': { en: 'This is not well-formed XML: {reason}', zh: 'XML 格式有误：{reason}' },
  'xml.entities': {
    en: 'The file declares XML entities, so it was refused as a possible entity bomb.',
    zh: '文件声明了 XML 实体，疑似实体炸弹，已拒绝。',
  },
  'xml.tooDeep': { en: 'Elements are nested more than {limit} deep.', zh: '元素嵌套超过 {limit} 层。' },
  'offsets.ambiguous': {
    en: 'An emoji or a rare character comes before a span, and the file does not show how its offsets count. The span is "{codePoints}" in code points, as scripts count, and "{utf16}" in UTF-16 units, as doccano\'s editor counts. Choose the unit (--offsets code-points or --offsets utf-16).',
    zh: '片段之前有表情符号或生僻字，而文件未表明偏移量的计数方式。按码位（脚本的计法）该片段为“{codePoints}”，按 UTF-16（doccano 编辑器的计法）为“{utf16}”。请指定单位（--offsets code-points 或 --offsets utf-16）。',
  },
  'offsets.settled': {
    en: 'The spans show that offsets count {unit}, which matters in {count} of the documents. If that is wrong, choose the unit (--offsets).',
    zh: '根据片段判断，偏移量单位为 {unit}，涉及 {count} 篇文档。如不正确，请指定单位（--offsets）。',
  },
  'offsets.notInUnit': {
    en: 'Counted in {unit}, the span from {start} to {end} splits a character or lies outside the text.',
    zh: '按 {unit} 计数，片段 {start}–{end} 会切开字符或超出文本。',
  },
  'doccano.emptyLines': {
    en: 'Lines without annotations were read as unlabelled: {count}. If they mean that there is nothing to mark, read them as finished (--empty finished).',
    zh: '有 {count} 行没有标注，已按未标注读取。如其含义是“无可标注内容”，请按已完成读取（--empty finished）。',
  },
  'argument.nearestTrigger': {
    en: 'Spans without a link were given to the nearest trigger: {count}.',
    zh: '有 {count} 个未连线的片段已归入最近的触发词。',
  },
  'cec.noContent': {
    en: "This XML is not in CEC's format, which has Content inside Body.",
    zh: '此 XML 不是 CEC 格式（Body 内应有 Content）。',
  },
  'cec.noTrigger': {
    en: 'The event "{id}" has no trigger text or no type, so it was left out.',
    zh: '事件“{id}”缺少触发词文字或类型，已略过。',
  },
  'cec.repeatedId': {
    en: 'A second event has the id "{id}". Both are kept, and references go to the first.',
    zh: '另一个事件也使用了编号“{id}”。两者均已保留，引用指向前者。',
  },
  'cec.brokenReference': {
    en: 'Broken reference in {attribute}="{value}": there is no event {missing}, so that link was left out.',
    zh: '{attribute}="{value}" 中的引用无效：不存在事件 {missing}，已略过该连接。',
  },
  'cec.wrongTag': {
    en: '<{tag}> has the id of a {role}, and was read as one.',
    zh: '<{tag}> 带有 {role} 的编号，已按 {role} 读取。',
  },
  'cec.looseElement': {
    en: 'This {role} is empty or belongs to no event, so it was left out.',
    zh: '已略过一个为空或不属于任何事件的 {role}。',
  },
  'cec.wrongRelation': {
    en: 'The relation type "{given}" was read as {label}, which its attributes show.',
    zh: '关系类型“{given}”已根据其属性按 {label} 读取。',
  },
  'cec.unknownRelation': {
    en: 'CEC has no relation type "{given}", so the relation was left out.',
    zh: 'CEC 没有关系类型“{given}”，已略过该关系。',
  },
  'brat.noText': {
    en: 'The .txt file of the same name is missing. Give both files, or their folder.',
    zh: '缺少同名的 .txt 文件。请同时提供两个文件或其所在文件夹。',
  },
  'brat.badLine': {
    en: 'This is not a line of brat standoff, which has an id, a tab and then the annotation.',
    zh: '这不是 brat 标注行（应为编号、制表符，然后是标注内容）。',
  },
  'brat.textMismatch': {
    en: 'The span is given as "{quote}" but covers "{covered}". The text file may have been saved again with other line endings or a byte order mark.',
    zh: '片段写作“{quote}”，实际对应“{covered}”。文本文件可能被重新保存过，换行符或字节顺序标记已改变。',
  },
  'brat.missingTarget': { en: 'There is no span or event {id}.', zh: '不存在片段或事件 {id}。' },
  'brat.mixedRelation': {
    en: '"{label}" was left out, since a relation must join two entities or two events.',
    zh: '已略过“{label}”：关系必须连接两个实体或两个事件。',
  },
  'brat.leftOut': {
    en: '{id} was left out, since it covers no text or belongs to no entity or event.',
    zh: '已略过 {id}：它不含文字，或不属于任何实体或事件。',
  },
  'input.empty': { en: 'No documents were found in {path}.', zh: '在 {path} 中没有找到文档。' },
  'input.blocked': {
    en: 'Stopped because of the problems above ({count}). Fix them, or add --skip-bad to leave out what is reported.',
    zh: '因上述问题（{count} 个）已停止。请修正，或加上 --skip-bad 略过所报告的内容。',
  },
  'output.isInput': {
    en: '{path} is also an input. Write to another place, so that the original is kept.',
    zh: '{path} 同时也是输入。请写到别处，以保留原文件。',
  },
  'output.folderNotEmpty': {
    en: 'The folder {path} is not empty. Name a new folder, or a .zip file.',
    zh: '文件夹 {path} 不是空的。请指定新文件夹或 .zip 文件。',
  },
  'output.isFolder': { en: '{path} is a folder. Name the file to write.', zh: '{path} 是文件夹。请指定要写入的文件。' },
  'file.isFolder': {
    en: '{path} is a folder, but one file is needed here.',
    zh: '{path} 是文件夹，此处需要单个文件。',
  },
  'office.notZip': {
    en: 'This is an old or a password-protected Office file. Save it again as .xlsx or .docx, without a password.',
    zh: '这是旧版或设有密码的 Office 文件。请去掉密码，另存为 .xlsx 或 .docx。',
  },
  'office.broken': { en: 'The Office file cannot be read: {reason}', zh: '无法读取 Office 文件：{reason}' },
  'table.guessedColumn': {
    en: 'The text was taken from the column "{column}". If that is wrong, choose another text column (--text-column).',
    zh: '已将“{column}”列作为正文。如不正确，请另选正文列（--text-column）。',
  },
  'table.noHeader': {
    en: 'No header was found, so every row is a document, with its text from column {column}. If there is one, name its text column (--text-column).',
    zh: '未找到表头，已将每一行作为一篇文档，正文取自 {column} 列。如有表头，请指定正文列（--text-column）。',
  },
  'table.aboveHeader': {
    en: 'Rows above this header were taken for a title and left out: {count}.',
    zh: '表头上方的 {count} 行被视为标题，已略过。',
  },
  'table.withoutText': {
    en: 'Rows with nothing in "{column}" were left out: {count}.',
    zh: '已略过“{column}”为空的 {count} 行。',
  },
  'table.extraCells': {
    en: 'The row has {count} cells but the header has {columns}. A text that holds the separator must be in quotes.',
    zh: '此行有 {count} 个单元格，而表头只有 {columns} 列。含分隔符的文字须加引号。',
  },
  'table.sheetPassedOver': {
    en: 'This sheet was not read. To read it, name its text column (--text-column).',
    zh: '未读取此工作表。如需读取，请指定其正文列（--text-column）。',
  },
  'csv.openQuote': {
    en: 'A quotation mark opens a cell on or after this line and is never closed.',
    zh: '此行或其后有单元格以引号开头，但引号没有闭合。',
  },
  'csv.broken': { en: 'The table cannot be read from here on: {reason}', zh: '表格从此处起无法读取：{reason}' },
  'xlsx.tooManyRows': {
    en: 'There are more than {limit} events, which is the limit for XLSX. Export them as CSV.',
    zh: '事件超过 XLSX 的上限 {limit} 个。请导出为 CSV。',
  },
  'labelStudio.notPlainText': {
    en: 'A region is not given by character offsets. Only projects on plain text can be read.',
    zh: '区域不是以字符偏移量给出的。只能读取纯文本项目。',
  },
  'labelStudio.otherResult': {
    en: 'A result of the type "{type}" was left out. Labels, relations and choices are read.',
    zh: '已略过类型为“{type}”的结果。只读取片段标签、关系和选项。',
  },
  'duee.alias': {
    en: 'The aliases of "{argument}" were left out, since they have no offsets.',
    zh: '“{argument}”的别名没有偏移量，已略过。',
  },
  'duie.notFound': {
    en: 'A "{label}" triple was left out, since one of its strings is not in the text.',
    zh: '已略过一个“{label}”三元组：其中有字符串不在文本中。',
  },
  'duie.repeatedStrings': {
    en: 'DuIE has no offsets. Where a string occurs more than once, the two occurrences nearest to each other were linked. Relations placed this way: {count}.',
    zh: 'DuIE 没有偏移量。字符串多次出现时，已连接相距最近的两处，共涉及 {count} 条关系。',
  },
  'span.outsideTokens': {
    en: 'There is no span from token {first} to token {last} among {count} tokens.',
    zh: '共有 {count} 个词，不存在从第 {first} 个到第 {last} 个词的片段。',
  },
  'conll.badLine': {
    en: 'A line must have a token and then a tag, such as B-LOC or O.',
    zh: '每行应为一个词及其标签，例如 B-LOC 或 O。',
  },
  'conllu.badLine': {
    en: 'A CoNLL-U line must have ten columns separated by tabs, and each sentence must number its words from 1.',
    zh: 'CoNLL-U 的每行应有十列，以制表符分隔，且每个句子的词应从 1 开始连续编号。',
  },
  'conllu.noHead': {
    en: 'The word “{word}” has no head in the seventh column. Run the dependency parser too, not only the tagger.',
    zh: '词“{word}”的第七列没有中心词。除词性标注外，还需要运行依存句法分析。',
  },
  'conllu.noTree': {
    en: 'The heads of the word “{word}” lead out of its sentence or round in a circle, so the sentence is no tree.',
    zh: '词“{word}”的中心词指向句子之外或形成了环，该句不是一棵依存树。',
  },
  'conllu.mismatch': {
    en: 'The parse has the word “{word}” where the text goes on with “{text}”. Parses must cover the same texts, in the same order.',
    zh: '句法分析结果在此处是词“{word}”，而原文接下来是“{text}”。分析结果必须与文档的内容和顺序一致。',
  },
  'conllu.short': {
    en: 'The parse has no words for the text from “{text}” on.',
    zh: '从“{text}”起的文本没有对应的句法分析结果。',
  },
  'conllu.long': {
    en: 'The sentences from “{word}” on belong to no document in the file of the same name.',
    zh: '从“{word}”起的句子不属于同名文件中的任何文档。',
  },
  'parse.broken': {
    en: 'In “parse”, word {place} (counting from 0) is empty, out of order or outside the text, or its heads reach no root.',
    zh: '“parse”中的第 {place} 个词（从 0 数起）为空、顺序有误或超出文本，或其中心词无法到达根节点。',
  },
  'dygie.noEntity': {
    en: 'A "{label}" link was left out, since one of its ends is not an entity.',
    zh: '已略过一条“{label}”连接：其一端不是实体。',
  },
  'loss.withoutEvents': {
    en: 'Documents without events, which have no row: {count}.',
    zh: '没有事件、因而没有对应行的文档：{count} 篇。',
  },
  'loss.unlistedRoles': {
    en: 'Arguments left out because the schema does not list their role: {count}.',
    zh: '因角色不在标注体系中而未写出的论元：{count} 个。',
  },
  'loss.longCells': {
    en: 'Cells cut to the 32,767 characters that a spreadsheet allows: {count}.',
    zh: '被截短至电子表格上限 32,767 个字符的单元格：{count} 个。',
  },
  'loss.offsets': {
    en: 'Entities whose text occurs more than once, so that their position is lost: {count}.',
    zh: '文字多次出现、因而丢失位置的实体：{count} 个。',
  },
  'loss.spanSpaces': {
    en: 'Spans written without the white space at their edges: {count}.',
    zh: '去掉了首尾空白的片段：{count} 处。',
  },
  'loss.spacing': {
    en: 'Documents whose spaces and line breaks cannot be restored from the tokens: {count}.',
    zh: '无法从词序列还原空格和换行的文档：{count} 篇。',
  },
  'loss.overlaps': {
    en: 'Spans left out because they overlap an earlier or a longer one: {count}.',
    zh: '因与更靠前或更长的片段重叠而未写出的片段：{count} 处。',
  },
  'loss.argumentLinks': {
    en: 'Arguments written without the link to their event: {count}.',
    zh: '未写出所属事件的论元：{count} 个。',
  },
  'loss.ids': { en: 'Documents written without their id: {count}.', zh: '未写出编号的文档：{count} 篇。' },
  'loss.unlabelled': {
    en: 'Unlabelled documents that will look like finished ones with nothing to mark: {count}.',
    zh: '未标注、但导出后形同“已完成且无可标注内容”的文档：{count} 篇。',
  },
  'loss.longTriggers': {
    en: 'Events left out because their trigger cannot be one token: {count}.',
    zh: '因触发词无法成为单个词而未写出的事件：{count} 个。',
  },
  'pdf.broken': { en: 'The PDF cannot be read: {reason}', zh: '无法读取 PDF：{reason}' },
  'pdf.encrypted': {
    en: 'The PDF has a password. Save it again without one.',
    zh: 'PDF 设有密码。请去掉密码后重新保存。',
  },
  'pdf.tooSlow': {
    en: 'The PDF took more than {limit} seconds to read. Split it into smaller files.',
    zh: '读取 PDF 超过 {limit} 秒。请拆分为较小的文件。',
  },
  'pdf.tooLarge': {
    en: 'The PDF unpacks to more than {limit} MB, so it may be a decompression bomb. If it is not, split it into smaller files.',
    zh: 'PDF 解压后超过 {limit} MB，可能是解压炸弹。如果不是，请拆分为较小的文件。',
  },
  'pdf.scanned': {
    en: 'The PDF has no text layer, so it is probably scanned. Run text recognition (OCR) on it first.',
    zh: 'PDF 没有文字层，可能是扫描件。请先进行文字识别（OCR）。',
  },
  'pdf.scannedPages': {
    en: 'These pages have no text, so they are blank or scanned and were not read: {pages}.',
    zh: '以下页面没有文字（空白页或扫描页），未读取：{pages}。',
  },
  'html.tooComplex': {
    en: 'The page has more than {elements} elements, or nests them more than {depth} deep. Save its text instead.',
    zh: '网页元素超过 {elements} 个，或嵌套超过 {depth} 层。请改为保存其文字。',
  },
  'html.singleFile': {
    en: 'A page saved as a single MHTML file is not read. Save it again as "Web page, HTML only".',
    zh: '不读取 MHTML 单文件网页。请另存为“网页，仅 HTML”。',
  },
  'dataset.nothingToStratify': {
    en: '--stratify needs --ratios or --folds.',
    zh: '--stratify 需要与 --ratios 或 --folds 同时使用。',
  },
  'dataset.noField': {
    en: 'No document has the metadata field "{field}". There are: {fields}.',
    zh: '没有文档带有元数据字段“{field}”。现有：{fields}。',
  },
  'xlsx.tooManyCells': {
    en: 'A sheet reaches over {rows} rows and {columns} columns, which is more than the limit of {limit} cells. Delete any stray cells far from the table, or save it as CSV.',
    zh: '工作表范围达 {rows} 行、{columns} 列，超过 {limit} 个单元格的上限。请删除远离表格的零散单元格，或另存为 CSV。',
  },
  'input.noSuchAnnotator': {
    en: 'Nothing by "{name}" is left to write. The annotators in the input are: {names}.',
    zh: '没有可写出的“{name}”的标注。输入中的标注者有：{names}。',
  },
} as const satisfies Wording
