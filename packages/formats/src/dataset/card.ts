import { indexText, isLive, type LabelId, labelName, type Schema } from '#core'
import { describe, type Problem } from '#messages'
import { type AgreementReport, agreementTable, formatTable, markdownText, methodsParagraph } from '#metrics'
import { type DocumentRecord, nameId } from '../record.ts'
import { featureYaml } from './features.ts'
import type { Partition } from './parts.ts'

/** What one part holds, counted as it is written. */
export class PartCounts {
  records = 0
  characters = 0
  readonly labels = new Map<LabelId, number>()
  readonly origins = { byHand: 0, accepted: 0, corrected: 0 }

  constructor(
    readonly name: string,
    readonly path: string,
  ) {}

  add({ text, marks }: DocumentRecord) {
    this.records++
    this.characters += indexText(text).length
    for (const { label, origin } of marks) {
      this.labels.set(label, (this.labels.get(label) ?? 0) + 1)
      this.origins[!origin ? 'byHand' : origin.edited ? 'corrected' : 'accepted']++
    }
  }
}

export interface CardFacts extends Partition {
  readonly name: string
  readonly description?: string
  readonly schema: Schema
  readonly agreement?: AgreementReport
}

const table = (nameColumns: number, rows: (string | number)[][]) =>
  formatTable({ rows, nameColumns }, 'markdown').trimEnd()

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0)

/** `datasets` refuses an empty file, so an empty part is not listed. */
function frontMatter(name: string, parts: readonly PartCounts[], isLoadable: boolean): string {
  const files = parts
    .filter(part => part.records > 0)
    .flatMap(part => [`  - split: ${part.name}`, `    path: ${part.path}`])
  const loading = [
    'configs:',
    '- config_name: default',
    '  data_files:',
    ...files,
    'dataset_info:',
    '  features:',
    ...featureYaml(),
  ]
  return [
    '---',
    `pretty_name: ${JSON.stringify(name)}`,
    'task_categories:',
    '- token-classification',
    ...(isLoadable ? loading : []),
    '---',
  ].join('\n')
}

function howSplit({ stratify, seed = 0 }: Partition): string {
  const by =
    stratify === 'label'
      ? ', stratified by label'
      : stratify
        ? `, stratified by the field "${markdownText(stratify.meta)}"`
        : ''
  return `The parts were drawn at random with seed ${seed}${by}. Near-duplicates are always in the same part.`
}

function labelTable(schema: Schema, parts: readonly PartCounts[]): string {
  const rows = schema.labels.filter(isLive).map(label => {
    const roles = label.kind === 'event' ? label.roles.map(slot => labelName(schema, slot.role)).join(', ') : ''
    const counts = parts.map(part => part.labels.get(nameId(label.kind, label.name)) ?? 0)
    return [label.kind, label.name, roles, label.description ?? '', ...counts]
  })
  rows.sort((a, b) => String(a[0]).localeCompare(String(b[0]), 'en'))
  return table(4, [['Kind', 'Label', 'Roles', 'Definition', ...parts.map(part => part.name)], ...rows])
}

function originTable(parts: readonly PartCounts[]): string {
  const names = {
    accepted: 'Suggestions accepted unchanged',
    corrected: 'Suggestions corrected',
    byHand: 'No suggestion recorded',
  }
  const counts = (['accepted', 'corrected', 'byHand'] as const).map(key => ({
    key,
    count: sum(parts.map(part => part.origins[key])),
  }))
  const total = sum(counts.map(each => each.count))
  const share = (count: number) => (total === 0 ? 'undefined' : `${((100 * count) / total).toFixed(1)}%`)
  return table(1, [
    ['Origin', 'Annotations', 'Share'],
    ...counts.map(({ key, count }) => [names[key], count, share(count)]),
  ])
}

const LOADING = [
  'Each line is a document with one set of annotations, in Spanloop JSONL. Offsets count Unicode code points, and ends are exclusive. `meta` and `attributes` hold JSON as a string.',
  '```python\nfrom datasets import load_dataset\ndata = load_dataset("path/to/this/folder")\n```',
]

/** The dataset's README.md. */
export function dataCard(
  facts: CardFacts,
  format: string,
  parts: readonly PartCounts[],
  losses: readonly Problem[],
): string {
  const { name, description, schema, agreement } = facts
  const sizes = parts.map(part => [part.path, part.records, part.characters, sum(part.labels.values())])
  return `${[
    frontMatter(name, parts, format === 'jsonl'),
    `# ${markdownText(name)}`,
    ...(description ? [markdownText(description)] : []),
    ...(format === 'jsonl' ? LOADING : [`The files are in the format \`${format}\`.`]),
    ...losses.map(loss => describe(loss)),
    '## Size',
    table(1, [['File', 'Annotation sets', 'Characters', 'Annotations'], ...sizes]),
    ...(parts.length > 1 ? [howSplit(facts)] : []),
    '## Labels',
    'The full schema is in `schema.json`.',
    labelTable(schema, parts),
    '## Origin of the annotations',
    originTable(parts),
    '## Agreement',
    ...(agreement?.documents
      ? [methodsParagraph(agreement), agreementTable(agreement, 'layers', 'markdown').trimEnd()]
      : ['No agreement was measured for this dataset.']),
  ].join('\n\n')}\n`
}
