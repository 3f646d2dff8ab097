import type { Wording } from '../wording.ts'

export const coreMessages = {
  unexpected: { en: 'Something unexpected went wrong: {reason}', zh: '发生意外错误：{reason}' },
  'span.empty': {
    en: 'The span from {start} to {end} covers no text. Its offsets must be whole numbers, with the end after the start.',
    zh: '片段 {start}–{end} 不含任何文字。偏移量须为整数，且终点在起点之后。',
  },
  'span.outsideText': {
    en: 'The span ends at {end} but the text has {length} characters. Offsets count Unicode code points.',
    zh: '片段终点为 {end}，但文本只有 {length} 个字符。偏移量按 Unicode 码位计数。',
  },
  'span.badFragments': {
    en: 'The fragments of the span from {start} to {end} must be in order, not overlap, and reach both of its ends.',
    zh: '片段 {start}–{end} 的各部分须按顺序排列、互不重叠，并覆盖其首尾。',
  },
  'label.unknown': { en: 'The schema has no label "{label}" of this kind.', zh: '标注体系中没有此类标签“{label}”。' },
  'label.removed': { en: 'The label "{label}" was removed from the schema.', zh: '标签“{label}”已从标注体系中移除。' },
  'mark.duplicate': { en: '"{label}" is already marked there.', zh: '此处已标注“{label}”。' },
  'mark.missingTarget': {
    en: '"{label}" points to an annotation that does not exist.',
    zh: '“{label}”指向的标注不存在。',
  },
  'mark.selfLink': { en: '"{label}" cannot join an annotation to itself.', zh: '“{label}”不能连接标注自身。' },
  'role.notAllowed': { en: 'A "{event}" event has no role "{role}".', zh: '“{event}”事件没有“{role}”角色。' },
  'role.wrongFiller': {
    en: 'The role "{role}" cannot be filled by "{filler}".',
    zh: '“{filler}”不能充当“{role}”角色。',
  },
  'role.tooMany': {
    en: 'A "{event}" event takes at most {max} of "{role}".',
    zh: '“{event}”事件最多有 {max} 个“{role}”。',
  },
  'relation.mixedEnds': {
    en: '"{label}" must join two entities or two events.',
    zh: '“{label}”必须连接两个实体或两个事件。',
  },
  'relation.notAllowed': {
    en: 'The schema does not allow "{label}" from "{from}" to "{to}".',
    zh: '标注体系不允许从“{from}”到“{to}”的“{label}”关系。',
  },
  'edit.conflict': {
    en: 'This annotation was changed elsewhere in the meantime, perhaps in another tab.',
    zh: '该标注已在别处被修改，可能是在另一个标签页中。',
  },
  'edit.malformed': {
    en: 'An edit must keep the id and the kind of its annotation.',
    zh: '修改不能改变标注的编号或种类。',
  },
  'schema.emptyName': { en: 'Every label needs a name.', zh: '每个标签都需要名称。' },
  'schema.duplicateName': { en: 'Two labels of one kind are named "{label}".', zh: '同类标签中有两个都叫“{label}”。' },
  'schema.duplicateId': { en: 'Two labels share the id "{id}".', zh: '两个标签使用了同一编号“{id}”。' },
  'schema.badReference': {
    en: '"{label}" refers to a label that is missing or of the wrong kind.',
    zh: '“{label}”引用的标签不存在或种类不符。',
  },
} as const satisfies Wording
