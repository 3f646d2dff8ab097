import type { Example } from '#core'
import { type DocumentRecord, inferSchema, readCorpus, sourceOf } from '#formats'

type Labelled = [label: string, words: string]

interface Marks {
  entities?: Labelled[]
  events?: [...trigger: Labelled, ...roles: Labelled[]][]
  relations?: [type: string, from: string, to: string][]
}

function find(text: string, words: string) {
  const start = text.indexOf(words)
  return { start, end: start + words.length }
}

function line(text: string, { entities = [], events = [], relations = [] }: Marks) {
  return {
    id: text,
    text,
    entities: entities.map(([label, words]) => ({ id: words, label, ...find(text, words) })),
    events: events.map(([type, words, ...roles]) => ({
      id: words,
      type,
      trigger: find(text, words),
      arguments: roles.map(([role, filler]) => ({ role, ...find(text, filler) })),
    })),
    relations: relations.map(([type, from, to]) => ({ id: `${from}-${to}`, type, from, to })),
  }
}

// biome-ignore format: one document in a few lines
/** Made up, with a nested entity, a role with two answers, absent roles and relations across sentences. */
const lines = [
  line('甲县发生地震，3人受伤。', {
    entities: [['Place', '甲县']],
    events: [['Quake', '地震', ['Where', '甲县']], ['Injury', '受伤', ['Victim', '3人']]],
    relations: [['Causal', '地震', '受伤']],
  }),
  line('乙市和丙镇都有地震。两名学生遇难。', {
    entities: [['Place', '乙市'], ['Place', '丙镇']],
    events: [['Quake', '地震', ['Where', '乙市'], ['Where', '丙镇']], ['Injury', '遇难', ['Victim', '两名学生']]],
    relations: [['Causal', '地震', '遇难']],
  }),
  line('东岭县水文站报告，村民受伤是因为余震。', {
    entities: [['Station', '东岭县水文站'], ['Place', '东岭县']],
    events: [['Injury', '受伤', ['Victim', '村民']], ['Quake', '余震']],
    relations: [['In', '东岭县水文站', '东岭县'], ['Causal', '余震', '受伤']],
  }),
  line('南山站已经关闭。它位于西河市。', {
    entities: [['Station', '南山站'], ['Place', '西河市']],
    relations: [['In', '南山站', '西河市']],
  }),
  line('北湖站远离丁村，去年有地震，今天有人溺亡。', {
    entities: [['Station', '北湖站'], ['Place', '丁村']],
    events: [['Quake', '地震', ['When', '去年']], ['Injury', '溺亡', ['When', '今天']]],
  }),
]

export async function fewSentences() {
  const examples: (DocumentRecord & Example)[] = []
  const file = Buffer.from(lines.map(each => JSON.stringify(each)).join('\n'))
  for await (const item of readCorpus([sourceOf('few.jsonl', file)]))
    if ('record' in item) examples.push({ ...item.record, id: item.record.text })
  const schema = inferSchema(examples)
  // The questions of `eten-qa` hold the labels' names.
  const vocabulary = [...lines.map(({ text }) => text), ...schema.labels.map(({ name }) => name), ',?']
  return { examples, schema, vocabulary }
}
