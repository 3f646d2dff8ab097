import { type Template, words as w } from './template.ts'

const time = w('Time', '时间')
const location = w('Location', '地点')

const disasters = [
  { name: w('Typhoon', '台风'), roles: [w('Typhoon name', '台风名称')] },
  { name: w('Drought', '干旱'), roles: [] },
  { name: w('Torrential flood', '暴雨洪涝'), roles: [] },
  { name: w('Cold, frost and snow', '低温冷冻和雪灾'), roles: [] },
]

const responsible = w('Responsible party', '责任主体')

const stages = [
  {
    name: w('occurrence', '致灾'),
    description: w('The weather that caused the disaster took place.', '造成灾害的天气过程已经发生。'),
    roles: [w('Duration', '持续时间'), w('Severity', '强度')],
  },
  {
    name: w('impact', '灾情'),
    description: w(
      'Crops or farm facilities were damaged, or money was lost.',
      '农作物或农业设施受损，或造成经济损失。',
    ),
    roles: [w('Affected entity', '受损主体'), w('Damage', '受损情况'), w('Economic loss', '经济损失')],
  },
  {
    name: w('production recovery', '生产恢复'),
    description: w('Supplies were allocated, or fields were restored.', '调拨物资，或开展田间管理以恢复生产。'),
    roles: [responsible, w('Recovery target', '恢复对象'), w('Measure', '措施')],
  },
  {
    name: w('claims', '灾后理赔'),
    description: w('Farmers received insurance money or other funds.', '受灾农户获得保险赔付或其他资金支持。'),
    roles: [responsible, w('Recipient', '赔付对象'), w('Amount', '金额')],
  },
]

const agriculture: Template = {
  title: w('Agricultural weather disasters', '农业气象灾害'),
  about: w(
    'Four disasters in four stages, after the CWEF-GCN paper. It names only some of its roles; Economic loss, Measure, Recipient and Amount are our additions.',
    '四种灾害各分四个阶段，参照 CWEF-GCN 论文。其正文只列出部分角色，“经济损失”“措施”“赔付对象”“金额”为本模板所补。',
  ),
  events: disasters.flatMap(disaster =>
    stages.map((stage, place) => ({
      name: w(`${disaster.name.en}: ${stage.name.en}`, `${disaster.name.zh}-${stage.name.zh}`),
      group: disaster.name,
      description: stage.description,
      roles: [time, location, ...(place === 0 ? disaster.roles : []), ...stage.roles],
    })),
  ),
}

const rainstorm: Template = {
  title: w('Rainstorm reports', '暴雨灾害'),
  about: w(
    "What people post during a rainstorm, after the ETEN paper's RainEE corpus.",
    '暴雨期间社交媒体上的灾情，参照 ETEN 论文的 RainEE 语料。',
  ),
  events: [
    { name: w('Waterlogging', '积水内涝'), roles: [w('Water depth', '积水深度')] },
    { name: w('Vegetation damage', '植被受损'), roles: [w('Vegetation', '植被名称')] },
    { name: w('Transportation', '交通受阻'), roles: [w('Route or vehicle', '交通名称')] },
    {
      name: w('Rescue operation', '救援行动'),
      roles: [w('Rescuer', '救援者'), w('Rescued', '被救者'), w('Supplies or equipment', '物资装备')],
    },
    {
      name: w('Personal safety', '人身安全'),
      roles: [
        w('Victims', '受害者'),
        w('Number missing', '失踪人数'),
        w('Number dead', '死亡人数'),
        w('Number injured', '受伤人数'),
        w('Number trapped', '被困人数'),
        w('Number affected', '受灾人数'),
      ],
    },
    { name: w('Landslide', '山体滑坡'), roles: [w('What slid', '滑坡主体')] },
    { name: w('Building collapse or damage', '建筑倒塌损坏'), roles: [w('What was damaged', '倒损主体')] },
  ].map(event => ({ ...event, roles: [time, location, ...event.roles] })),
}

const hazard = w('Hazard', '致灾因子')
const state = w('State', '灾害状态')
const asset = w('Exposed asset', '承灾体')
const loss = w('Loss', '灾害损失')
const organisation = w('Organisation', '机构')

const stormSurge: Template = {
  title: w('Storm surge', '风暴潮灾害'),
  about: w(
    'Nested entities and triples on time, place, state and impact, as in the SSKEM paper. It lists no labels, so these names are ours.',
    '围绕时间、空间、状态和影响的嵌套实体与三元组，参照 SSKEM 论文。该文未列出标签，名称由本模板拟定。',
  ),
  entities: [
    {
      name: hazard,
      description: w('A storm surge, or the typhoon or cold front behind it.', '风暴潮，或引发它的台风、冷空气。'),
    },
    { name: time },
    { name: location },
    {
      name: state,
      description: w('A surge height, tide level, wind force or warning level.', '增水、潮位、风力或预警级别。'),
    },
    { name: asset, description: w('People, buildings, boats, dykes or farms.', '人口、房屋、船只、海堤或养殖区。') },
    { name: loss, description: w('A count or a sum of money.', '伤亡、损毁的数量或经济损失金额。') },
    { name: organisation },
  ],
  relations: [
    { name: w('Occurs at', '发生时间'), from: [hazard], to: [time] },
    { name: w('Occurs in', '发生地点'), from: [hazard], to: [location] },
    { name: w('Has state', '状态为'), from: [hazard, location], to: [state] },
    { name: w('Affects', '影响'), from: [hazard], to: [asset] },
    { name: w('Suffers', '损失为'), from: [asset, location], to: [loss] },
    { name: w('Responds to', '应对'), from: [organisation], to: [hazard] },
  ].map(relation => ({ ...relation, joins: 'entity' })),
}

const cecRoles = [w('Participant', '参与者'), w('Object', '对象'), time, location, w('Means', '方式')]

const cec: Template = {
  title: w('Emergency news (CEC)', '突发事件新闻（CEC）'),
  about: w(
    "Events and their relations, as in the Chinese Emergency Corpus. The English names are those in the corpus's files.",
    '中文突发事件语料库的事件与事件关系。英文名称与该语料文件中的一致。',
  ),
  events: [
    {
      name: w('emergency', '突发事件'),
      description: w('The earthquake, fire, crash or attack itself.', '地震、火灾、事故、袭击等事件本身。'),
    },
    { name: w('movement', '移动'), description: w('Someone or something goes somewhere.', '人或物的位置发生变化。') },
    { name: w('statement', '声明'), description: w('Someone says or reports something.', '某人陈述或通报某事。') },
    { name: w('action', '动作'), description: w('Someone acts, on nothing in particular.', '不针对特定对象的行为。') },
    { name: w('operation', '操作'), description: w('Someone acts on a person or a thing.', '作用于人或物的行为。') },
    {
      name: w('stateChange', '状态改变'),
      description: w('Someone is hurt, or something breaks.', '人员伤亡、物体损毁等状态的变化。'),
    },
    {
      name: w('perception', '感知'),
      description: w('Someone sees, hears or feels something.', '看到、听到或感觉到某事。'),
    },
  ].map(event => ({ ...event, roles: cecRoles })),
  relations: [
    { name: w('Causal', '因果'), description: w('From the cause to the effect.', '由原因指向结果。') },
    {
      name: w('Follow', '跟随'),
      description: w('From the earlier event to the later.', '由先发生的事件指向后发生的事件。'),
    },
    { name: w('Accompany', '伴随'), symmetric: true },
    { name: w('Concurrency', '并发'), symmetric: true },
    { name: w('Composite', '组成'), description: w('From the whole to its part.', '由整体事件指向其组成部分。') },
    {
      name: w('Thoughtcontent', '意念包含'),
      description: w('From a statement to what it says.', '由陈述指向其内容。'),
    },
  ].map(relation => ({ ...relation, joins: 'event' })),
}

const namedEntities: Template = {
  title: w('Named entities', '命名实体'),
  about: w('People, organisations, places and times.', '人物、机构、地点和时间。'),
  entities: [w('Person', '人物'), organisation, location, time].map(name => ({ name })),
}

export const templates = { agriculture, rainstorm, stormSurge, cec, namedEntities }
export type TemplateName = keyof typeof templates
