import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  title: { en: 'Language model', zh: '大语言模型' },
  about: {
    en: 'A language model can make suggestions before anything is labelled. No text leaves this server until you try it or turn it on.',
    zh: '在还没有任何标注时，大语言模型就能给出建议。在你试用或开启之前，不会有任何文本离开本服务器。',
  },
  endpoint: { en: 'Endpoint', zh: '接口' },
  endpointText: {
    en: 'Any OpenAI-compatible one: a provider, or llama.cpp, Ollama or vLLM on a machine of your own.',
    zh: '任何 OpenAI 兼容接口均可：可以是服务商，也可以是自己机器上的 llama.cpp、Ollama 或 vLLM。',
  },
  address: { en: 'Address', zh: '地址' },
  model: { en: 'Model name', zh: '模型名称' },
  key: { en: 'API key', zh: 'API 密钥' },
  keyText: {
    en: 'It stays on the server, and is never shown again or archived. A local server usually needs none.',
    zh: '密钥只保存在服务器上，不会再次显示，也不会进入项目存档。本地服务通常不需要。',
  },
  keyStored: { en: 'Stored. Type to replace it', zh: '已保存，输入即可替换' },
  keyDropped: {
    en: 'The stored key is not sent to another host. Enter it again if it is needed there.',
    zh: '已保存的密钥不会发往其他主机。如仍需要，请重新输入。',
  },
  forget: { en: 'Remove the endpoint and its key', zh: '删除接口和密钥' },
  privateAddresses: { en: "Allow addresses on this server's own network", zh: '允许使用本服务器所在内网的地址' },
  privateAddressesText: {
    en: 'Needed for a model on this machine. Only the admin can change it, and it holds for the managers of every project.',
    zh: '使用本机上的模型时需要开启。只有管理员能修改，对所有项目的负责人生效。',
  },
  use: { en: 'Suggestions', zh: '建议' },
  enable: { en: 'Ask it about the documents that annotators take', zh: '对标注员领取的文档请求建议' },
  enableText: {
    en: 'These documents, your labels and guidelines, and a few finished examples are then sent to {host}. Its provider may charge for that.',
    zh: '这些文档、标签、标注指南和少量已完成的样例将发送到 {host}。服务商可能会收费。',
  },
  lastFailure: { en: 'The last request failed', zh: '上一次请求失败' },
  try: { en: 'Try it on one document', zh: '用一篇文档试试' },
  answer: { en: "The language model's suggestions", zh: '大语言模型的建议' },
  answered: {
    en: 'Suggestions: {count}. Left out as not in the text or not allowed: {dropped}. Examples shown to it: {examples}. Time: {time}.',
    zh: '建议 {count} 条；因不在原文中或不合标签体系而略去 {dropped} 条；提供样例 {examples} 个；用时 {time}。',
  },
})
