import { Button, Paper, SegmentedControl } from '@mantine/core'
import { IconPlus, IconSitemap } from '@tabler/icons-react'
import { type ComponentProps, useMemo, useState } from 'react'
import { findConflicts, liveLabels, liveRules, type Rule, relationTies, ruleKey, type Schema, type Tie } from '#core'
import { useProjectId } from '../api/project.ts'
import { SaveState } from '../schema/save-state.tsx'
import { type SchemaEditor, useSchemaEditor } from '../schema/use-schema-editor.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Page, Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { BreachesDialog } from './breaches-dialog.tsx'
import { Conflicts } from './conflicts.tsx'
import { Proposals, RuleCounts } from './evidence.tsx'
import { RuleDialog } from './rule-dialog.tsx'
import { RuleTable } from './rule-table.tsx'
import { useText } from './strings.ts'
import { type Ends, useRuleWords } from './wording.ts'

type NodeKind = 'entity' | 'event'
type TableProps = Pick<ComponentProps<typeof RuleTable>, 'schema' | 'conflicting' | 'onEdit'>

/** The kinds of type that the schema has, and that one of its relations can join. */
const joinedKinds = (schema: Schema) =>
  (['event', 'entity'] as const).filter(
    kind =>
      liveLabels(schema, kind).length > 0 &&
      liveLabels(schema, 'relation').some(({ joins }) => joins === kind || joins === 'either'),
  )

function AddButton({ onClick }: { onClick(): void }) {
  return (
    <Button variant="default" leftSection={<IconPlus size={16} />} onClick={onClick}>
      {useText()('add')}
    </Button>
  )
}

function PairTable({ kinds, ...props }: TableProps & { kinds: readonly NodeKind[] }) {
  const t = useText()
  const common = useCommonText()
  const { schema, onEdit } = props
  const [chosen, setChosen] = useState<string>()
  const kind = kinds.find(each => each === chosen) ?? kinds[0]!
  const types = liveLabels(schema, kind).map(({ id, name }) => ({
    value: id,
    name,
    shown: <LabelChip schema={schema} id={id} />,
  }))
  const blankAt = (from: string, to: string): Rule => ({ kind: 'pair', from, to })
  const actions = (
    <>
      {kinds.length > 1 && (
        <SegmentedControl
          value={kind}
          onChange={setChosen}
          data={kinds.map(value => ({ value, label: common(`${value}Labels`) }))}
        />
      )}
      <AddButton onClick={() => onEdit(blankAt(types[0]!.value, types.at(-1)!.value))} />
    </>
  )
  return (
    <Section title={t('pairTitle')} text={t('pairText')} actions={actions}>
      <RuleTable
        {...props}
        title={t('pairTitle')}
        rows={types}
        columns={types}
        blankAt={blankAt}
        placeOf={rule => (rule.kind === 'pair' ? [rule.from, rule.to] : undefined)}
      />
    </Section>
  )
}

function ChainTable(props: TableProps) {
  const t = useText()
  const words = useRuleWords(props.schema)
  const ties: Tie[] = [...relationTies(props.schema), 'none']
  const headings = (ends: Ends) => ties.map(value => ({ value, name: words.tie(value, ends) }))
  const blankAt = (first: Tie, second: Tie): Rule | undefined =>
    first === 'none' && second === 'none' ? undefined : { kind: 'chain', first, second }
  const add = <AddButton onClick={() => props.onEdit(blankAt(ties[0]!, ties[0]!)!)} />
  return (
    <Section title={t('chainTitle')} text={t('chainText')} actions={add}>
      <RuleTable
        {...props}
        title={t('chainTitle')}
        rows={headings(['A', 'B'])}
        columns={headings(['B', 'C'])}
        blankAt={blankAt}
        placeOf={rule => (rule.kind === 'chain' ? [rule.first, rule.second] : undefined)}
      />
    </Section>
  )
}

function Rules({ editor, kinds }: { editor: SchemaEditor; kinds: readonly NodeKind[] }) {
  const { schema } = editor
  const [editing, setEditing] = useState<Rule>()
  const [broken, setBroken] = useState<Rule>()
  const conflicts = useMemo(() => findConflicts(schema), [schema])
  const conflicting = new Set(conflicts.flatMap(({ rule, others }) => [rule, ...others].map(ruleKey)))
  const tables = { schema, conflicting, onEdit: setEditing }
  return (
    <>
      <Conflicts schema={schema} conflicts={conflicts} onEdit={setEditing} />
      <PairTable {...tables} kinds={kinds} />
      <ChainTable {...tables} />
      {liveRules(schema).length > 0 && (
        <Paper component="section" withBorder p="lg">
          <RuleCounts editor={editor} onEdit={setEditing} onShowBreaches={setBroken} />
        </Paper>
      )}
      <Proposals editor={editor} onShowBreaches={setBroken} />
      {editing && <RuleDialog editor={editor} opened={editing} onClose={() => setEditing(undefined)} />}
      {broken && <BreachesDialog rule={broken} onClose={() => setBroken(undefined)} />}
    </>
  )
}

export function RulesPage() {
  const t = useText()
  const projectId = useProjectId()
  const editor = useSchemaEditor()
  const kinds = joinedKinds(editor.schema)
  return (
    <Page title={t('title')} text={t('text')} actions={<SaveState saving={editor.saving} />}>
      {kinds.length > 0 ? (
        <Rules editor={editor} kinds={kinds} />
      ) : (
        <Paper withBorder>
          <EmptyState icon={IconSitemap} title={t('emptyTitle')} text={t('emptyText')}>
            <ButtonLink to="/projects/$projectId/schema" params={{ projectId }}>
              {t('toLabels')}
            </ButtonLink>
          </EmptyState>
        </Paper>
      )}
    </Page>
  )
}
