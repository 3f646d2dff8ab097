import type { Language } from '#messages'
import { type Template, type Words, words as w } from '../templates/template.ts'
import farmLabelled from './farm-weather.labelled.txt?raw'
import farmUnlabelled from './farm-weather.unlabelled.txt?raw'
import { parseMarkup } from './markup.ts'
import stormsLabelled from './storms.labelled.txt?raw'
import stormsUnlabelled from './storms.unlabelled.txt?raw'

export interface Demo {
  /** Its `title` and `about` become the project's name and description. */
  readonly template: Template
  readonly guidelines: string
  readonly source: string
  readonly labelled: string
  readonly unlabelled: string
}

/** A demo's labels exist only in the language of its texts. */
const only = (text: string): Words => w(text, text)
const label = (name: string, description: string) => ({ name: only(name), description: only(description) })
const slot = (role: string, ...accepts: string[]) => ({ role: only(role), accepts: accepts.map(only) })

const where = slot('Where', 'Place', 'Road')

const storms: Demo = {
  template: {
    title: w('Demo: storm reports', '演示：英文风暴报告'),
    about: w(
      'Narratives from the US National Weather Service (NOAA Storm Events, public domain). The finished ones are model-labelled, not checked by people.',
      '美国国家气象局的风暴记录（NOAA Storm Events，公有领域）。已完成的文档由模型标注，未经人工核对。',
    ),
    entities: [
      label('Place', 'A named town, county, district or river.'),
      label('Road', 'A named street or highway.'),
      label('Property', 'A building, tree, crop or line that was damaged, with its count.'),
    ],
    events: [
      { ...label('Tornado', 'The first mention of each tornado.'), roles: [where] },
      { ...label('Flood', 'Water where it should not be.'), roles: [where] },
      { ...label('Damage', 'The word that says what happened to property.'), roles: [slot('Affected', 'Property')] },
      { ...label('Casualty', 'People or animals were hurt or killed.'), roles: [only('Victim')] },
      { ...label('Closure', 'A road was closed or impassable.'), roles: [where] },
      { ...label('Rescue', 'People were brought to safety.'), roles: [where] },
    ],
    relations: [{ ...label('Causes', 'From the cause to its effect.'), joins: 'event' }],
  },
  guidelines: `# How to label storm reports

1. Mark each **event** on the word that tells of it, such as *tornado* or *destroyed*.
2. Fill its roles: where it happened, and what or whom it affected.
3. Draw **Causes** from the tornado or flood to each of its effects.

Leave what did not happen unmarked: *No injuries were reported* is no casualty.`,
  source: 'NOAA Storm Events',
  labelled: stormsLabelled,
  unlabelled: stormsUnlabelled,
}

const time = slot('时间', '日期')
const place = slot('地点', '地名')

const farmWeather: Demo = {
  template: {
    title: w('Demo: farm weather disasters (Chinese)', '演示：农业气象灾情'),
    about: w(
      'Invented Chinese reports: no place, figure or disaster in them is real. The finished ones are model-labelled, not checked by people.',
      '文本均为虚构，其中的地点、数字和灾情都不是真实的。已完成的文档由模型标注，未经人工核对。',
    ),
    entities: [
      label('日期', '具体的日期或时段。'),
      label('地名', '市、县、乡镇或村的名称。'),
      label('农作物与设施', '受损的作物、房屋或设施，连同其数量。'),
      label('机构', '参与救灾的单位或队伍。'),
    ],
    events: [
      { ...label('灾害', '暴雨、台风、干旱等，标在灾害名称上。'), roles: [time, place] },
      { ...label('受损', '作物或设施被淹、倒伏、损毁等。'), roles: [slot('受损对象', '农作物与设施'), time, place] },
      { ...label('伤亡', '人员受伤、死亡或失踪。'), roles: [only('涉及人员')] },
      {
        ...label('救灾', '转移、抢修、调拨、赔付等行动。'),
        roles: [slot('实施方', '机构'), only('涉及人员'), time, place],
      },
    ],
    relations: [{ ...label('导致', '由原因指向结果。'), joins: 'event' }],
  },
  guidelines: `# 灾情报告标注规范

1. 把**事件**标在表示它的词上，如“暴雨”“被淹”“转移”。
2. 为事件填写论元：时间、地点、受损对象或涉及人员。
3. 用**导致**把灾害连向它造成的损失和救灾行动。

预报、通知等尚未发生的事不标。没有事件的文档直接点“完成”。`,
  source: '虚构文本 (invented text)',
  labelled: farmLabelled,
  unlabelled: farmUnlabelled,
}

export const demos: Record<Language, Demo> = { en: storms, zh: farmWeather }

/** The demo as a Spanloop JSONL file. The first document's labels are suggestions, which need no trained model. */
export function corpusOf({ labelled, unlabelled, source }: Demo): string {
  const lines = (file: string) => file.trim().split(/\r?\n/)
  const documents = [
    ...lines(labelled).map((line, place) => ({
      ...parseMarkup(line),
      annotator: 'model-labelled',
      status: place === 0 ? 'suggested' : 'finished',
    })),
    ...lines(unlabelled).map(text => ({ text })),
  ]
  return documents
    .map((document, place) => JSON.stringify({ id: `demo-${place + 1}`, meta: { source }, ...document }))
    .join('\n')
}
