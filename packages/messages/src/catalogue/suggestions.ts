import type { Wording } from '../wording.ts'

export const suggestionMessages = {
  'pattern.invalid': {
    en: 'The pattern cannot be read at "{part}". To match a sign such as * + ? or \\ itself, put \\ before it.',
    zh: '无法理解规则中的“{part}”。若要匹配 * + ? \\ 等符号本身，请在它前面加上 \\。',
  },
  'pattern.unbalanced': {
    en: 'A bracket in the pattern has no partner. To match a bracket itself, put \\ before it.',
    zh: '规则中有括号没有配对。若要匹配括号本身，请在它前面加上 \\。',
  },
  'pattern.unsupported': {
    en: 'Patterns cannot look ahead or refer back. Match the context too, and put (?<span>…) around the part to mark.',
    zh: '规则不支持向前断言和反向引用。请把上下文一并写出，再用 (?<span>…) 括住要标注的部分。',
  },
  'pattern.tooComplex': {
    en: 'The pattern is too long or repeats too much. Split it, or put its words in a list of phrases.',
    zh: '规则太长或重复次数太多。请拆成几条，或把其中的词语放进词表。',
  },
  'pattern.matchesNothing': {
    en: 'Every part of the pattern is optional. Make at least one part required, for example with + in place of *.',
    zh: '规则的每一部分都可有可无。请至少保留一个必须出现的部分，例如把 * 改为 +。',
  },
  'dictionary.otherFormat': {
    en: 'A dictionary is read from a text file with a phrase on each line, a CSV file or an Excel workbook. Save it as one of these, or paste its phrases into a new list.',
    zh: '词典可从每行一个词语的文本文件、CSV 文件或 Excel 工作簿读取。请另存为其中一种，或把词语粘贴到新词表中。',
  },
  'dictionary.empty': {
    en: 'There is no phrase in it. Put one phrase on each line.',
    zh: '其中没有词语。请每行写一个词语。',
  },
  'dictionary.longPhrase': {
    en: 'A phrase may have at most {limit} characters. Put one phrase on each line.',
    zh: '每个词语最多 {limit} 个字符。请每行写一个词语。',
  },
  'dictionary.tooMany': {
    en: 'A project may have at most {limit} dictionaries and patterns.',
    zh: '每个项目最多有 {limit} 个词表和规则。',
  },
  'dictionary.tooLarge': {
    en: 'All dictionaries together may hold at most {phrases} phrases and {characters} characters.',
    zh: '所有词表合计最多 {phrases} 个词语、{characters} 个字符。',
  },
  'dictionary.nameTaken': {
    en: 'There is already a dictionary named "{name}". Choose another name, or edit that one.',
    zh: '已有名为“{name}”的词典。请换一个名称，或直接编辑它。',
  },
  'dictionary.wrongLabel': {
    en: 'A dictionary can suggest only an entity type, an event type or a role of this project.',
    zh: '词典只能用于建议本项目的实体类型、事件类型或角色。',
  },
  'dictionary.changed': {
    en: 'Someone else has changed this dictionary since you opened it. Copy your changes, and open it again.',
    zh: '你打开之后，已有他人修改了此词典。请先复制你的修改，再重新打开。',
  },
  'pattern.tooSlow': {
    en: 'The search took too long. Unless the server is just busy, shorten the repeats in the pattern.',
    zh: '检索耗时过长。如果不是服务器正忙，请减少规则中的重复次数。',
  },
  'llm.notSet': {
    en: 'No language model has been set up for this project.',
    zh: '此项目尚未设置大语言模型。',
  },
  'llm.badAddress': {
    en: 'The address may not hold a user name or a password. Put the key in its own field.',
    zh: '地址中不能包含用户名或密码。请把密钥填在专门的栏位中。',
  },
  'llm.private': {
    en: "The language model's address is on this server's own network, which the admin has not allowed.",
    zh: '大语言模型的地址位于本服务器所在的内网，管理员尚未允许使用这类地址。',
  },
  'llm.unreachable': {
    en: 'The language model could not be reached from the server ({reason}). Check its address, and that it is running.',
    zh: '服务器无法连接大语言模型（{reason}）。请检查地址，并确认它正在运行。',
  },
  'llm.timeout': {
    en: 'The language model did not answer within {seconds} seconds.',
    zh: '大语言模型在 {seconds} 秒内没有回答。',
  },
  'llm.keyRefused': {
    en: "The language model's provider refused the key (status {status}). A manager can enter another.",
    zh: '大语言模型的服务商拒绝了密钥（状态码 {status}）。请项目负责人重新填写。',
  },
  'llm.notFound': {
    en: "The language model's provider knows no such address or model (status {status}). The address usually ends in /v1.",
    zh: '大语言模型的服务商找不到此地址或模型（状态码 {status}）。地址通常以 /v1 结尾。',
  },
  'llm.limited': {
    en: "The language model's provider says that the limit of requests or the credit is used up (status {status}).",
    zh: '大语言模型的服务商表示请求次数或余额已用尽（状态码 {status}）。',
  },
  'llm.refused': {
    en: "The language model's provider refused the request (status {status}). {reason}",
    zh: '大语言模型的服务商拒绝了请求（状态码 {status}）。{reason}',
  },
  'llm.notCompatible': {
    en: 'The answer is not that of an OpenAI-compatible endpoint. The address usually ends in /v1.',
    zh: '收到的回答不是 OpenAI 兼容接口的格式。地址通常以 /v1 结尾。',
  },
  'llm.cutOff': {
    en: "The language model's answer broke off before its end. It may need a longer context.",
    zh: '大语言模型的回答没有写完就中断了，可能需要更长的上下文。',
  },
  'llm.unreadable': {
    en: 'The language model did not answer in the form that it was asked for. A larger model may do better.',
    zh: '大语言模型没有按要求的格式回答。换用更大的模型可能会更好。',
  },
  'llm.nothingToTry': {
    en: 'There is nothing to try it on yet. Add labels and import a document first.',
    zh: '还没有可供试用的内容。请先添加标签并导入文档。',
  },
} as const satisfies Wording
