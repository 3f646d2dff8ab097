import { seededRandom } from '#core'

const PLACES = ['甲县', '乙市', '丙镇', '丁村', '东岭县', '西河市', '南山镇', '北湖区']
const OPENINGS = ['', '据悉，', '最新消息：', '😀快讯：', '𠮷田报道，', '记者获悉，']
const CLOSINGS = ['', '救援正在进行。', '当地交通中断。', '原因仍在调查。', '学校已经停课。', '电力正在恢复。']
const DISASTERS = [
  { type: 'Quake', word: '地震' },
  { type: 'Fire', word: '火灾' },
]

function report(id: string, pick: <Item>(items: readonly Item[]) => Item) {
  let text = ''
  const write = (words: string) => {
    const start = [...text].length
    text += words
    return { start, end: [...text].length, text: words }
  }
  const upTo = (limit: number) => pick(Array.from({ length: limit }, (_, i) => i + 1))
  const disaster = pick(DISASTERS)
  write(`${pick(OPENINGS)}${upTo(12)}月${upTo(28)}日，`)
  const place = write(pick(PLACES))
  write('发生')
  const struck = write(disaster.word)
  write('，')
  const victims = write(`${upTo(40)}人`)
  const hurt = write('受伤')
  write(`。${pick(CLOSINGS)}`)
  return {
    id,
    text,
    entities: [{ id: 't1', label: 'Place', ...place }],
    events: [
      { id: 'e1', type: disaster.type, trigger: struck, arguments: [{ role: 'Where', ...place, ref: 't1' }] },
      { id: 'e2', type: 'Injury', trigger: hurt, arguments: [{ role: 'Victim', ...victims }] },
    ],
    relations: [{ id: 'r1', type: 'Causal', from: 'e1', to: 'e2' }],
  }
}

export type Report = ReturnType<typeof report>

/** Made-up disaster reports as labelled lines of Spanloop JSONL, regular enough for a tiny encoder to learn. */
export function labelledReports(count: number, seed = 1): Report[] {
  const random = seededRandom(seed)
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!
  return Array.from({ length: count }, (_, i) => report(`report-${seed}-${i + 1}`, pick))
}

export const withoutLabels = ({ id, text }: Report) => ({ id, text })

export const toJsonl = (lines: readonly object[]) => lines.map(line => `${JSON.stringify(line)}\n`).join('')
