import type { Wording } from '../wording.ts'

export const encoderMessages = {
  'encoder.unreachable': {
    en: 'The encoder "{name}" could not be downloaded from {host} ({reason}). Labelling works without it. To get suggestions, set a download mirror (in China, https://hf-mirror.com; on the command line, HF_ENDPOINT). Or fetch its config.json, tokenizer.json and model.safetensors on another computer, copy them into one folder here, and give that folder as the encoder.',
    zh: '无法从 {host} 下载编码器“{name}”（{reason}）。没有编码器也可以继续标注。如需模型建议，请设置下载镜像（中国大陆可用 https://hf-mirror.com；命令行使用 HF_ENDPOINT），或在另一台电脑上下载它的 config.json、tokenizer.json 和 model.safetensors，复制到本机的同一个文件夹中，再将该文件夹指定为编码器。',
  },
  'encoder.notOnHub': {
    en: '{host} has no public {file} for the encoder "{name}". Check the name, try another download mirror, or give a folder that holds config.json, tokenizer.json and model.safetensors as the encoder.',
    zh: '{host} 上没有编码器“{name}”的公开文件 {file}。请检查名称、更换下载镜像，或将包含 config.json、tokenizer.json 和 model.safetensors 的文件夹指定为编码器。',
  },
  'encoder.badReply': {
    en: "{host} sent something other than the encoder's {file}. Check the download mirror, and whether this network asks you to sign in first.",
    zh: '{host} 返回的内容不是编码器的 {file}。请检查下载镜像，并确认当前网络是否需要先登录。',
  },
  'encoder.badMirror': {
    en: 'The download mirror must be a web address without a password, such as https://hf-mirror.com.',
    zh: '下载镜像须为不含密码的网址，例如 https://hf-mirror.com。',
  },
  'encoder.noFolder': {
    en: 'The encoder "{name}" is neither a folder on the computer that trains nor a Hugging Face name such as google-bert/bert-base-chinese.',
    zh: '编码器“{name}”既不是训练所用电脑上的文件夹，也不是 google-bert/bert-base-chinese 这样的 Hugging Face 名称。',
  },
  'encoder.missingFile': {
    en: 'The encoder folder "{name}" has no {file}. It needs config.json, tokenizer.json and model.safetensors, from the "Files" tab of the model\'s page on Hugging Face or a mirror.',
    zh: '编码器文件夹“{name}”中缺少 {file}。需要 config.json、tokenizer.json 和 model.safetensors，可在 Hugging Face 或镜像站该模型页面的“Files”标签页下载。',
  },
  'encoder.damaged': {
    en: 'The file {file} of the encoder "{name}" is damaged or incomplete. Delete it and download it again.',
    zh: '编码器“{name}”的文件 {file} 已损坏或不完整。请删除后重新下载。',
  },
  'encoder.wrongWeights': {
    en: 'The weights of the encoder "{name}" do not match its config.json: {weight} is missing or has another size. Take all of its files from one model, or use fewer layers if only the first ones were copied.',
    zh: '编码器“{name}”的权重与其 config.json 不符：{weight} 缺失或大小不对。请确保所有文件来自同一个模型；若只复制了前几层，请减少层数。',
  },
  'encoder.unsupported': {
    en: 'The encoder "{name}" uses "{feature}", which Spanloop cannot run. Choose a BERT, RoBERTa, XLM-R, DistilBERT or ELECTRA model.',
    zh: '编码器“{name}”使用了 Spanloop 不支持的“{feature}”。请选用 BERT、RoBERTa、XLM-R、DistilBERT 或 ELECTRA 模型。',
  },
  'encoder.badLayers': {
    en: 'The encoder "{name}" cannot be cut to {layers} layers. Choose a whole number from 1 to {available}.',
    zh: '编码器“{name}”无法截取为 {layers} 层。请选择 1 到 {available} 之间的整数。',
  },
  'tokenizer.malformed': {
    en: "The encoder's tokenizer.json is damaged or incomplete. Download it again.",
    zh: '编码器的 tokenizer.json 已损坏或不完整。请重新下载。',
  },
  'tokenizer.unsupported': {
    en: "The encoder's tokenizer.json is of a kind that Spanloop cannot run. Choose a BERT, RoBERTa, XLM-R, DistilBERT or ELECTRA model.",
    zh: 'Spanloop 不支持该编码器的 tokenizer.json。请选用 BERT、RoBERTa、XLM-R、DistilBERT 或 ELECTRA 模型。',
  },
  'cuda.wrongPlatform': {
    en: 'CUDA support exists only for Linux on x64. On this computer, use the GPU with "--device webgpu".',
    zh: 'CUDA 仅支持 x64 架构的 Linux。在这台电脑上，请通过“--device webgpu”使用 GPU。',
  },
  'cuda.notInstalled': {
    en: 'The CUDA libraries could not be installed. This needs access to nuget.org and the right to write to Spanloop\'s folder. "--device webgpu" uses the GPU without them.',
    zh: '无法安装 CUDA 库。安装需要能访问 nuget.org，并有 Spanloop 所在文件夹的写入权限。使用“--device webgpu”则无需这些库也能利用 GPU。',
  },
} as const satisfies Wording
