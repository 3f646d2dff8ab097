import { Button, MultiSelect, Paper, Radio, Select, SimpleGrid, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import {
  type ChainRule,
  demandsRelation,
  findConflicts,
  findLabel,
  liveRule,
  type PairRule,
  type Rule,
  type RuleOutcome,
  relationTies,
  ruleKey,
  ruleLimits,
  type Schema,
  type Tie,
  tieFits,
} from '#core'
import type { SchemaEditor } from '../schema/use-schema-editor.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { LabelSelect } from '../ui/label-select.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { Conflicts } from './conflicts.tsx'
import { withoutRules, withRules } from './operations.ts'
import { useText } from './strings.ts'
import { type Ends, endsOf, useRuleWords } from './wording.ts'

const strictnesses = ['any', 'only', 'always', 'none'] as const
type Strictness = (typeof strictnesses)[number]

function strictnessOf(rule: Rule): Strictness {
  if (!rule.oneOf) return 'any'
  if (demandsRelation(rule)) return 'always'
  return rule.oneOf.length > 1 ? 'only' : 'none'
}

/** Nothing while a list that the strictness needs is still empty. */
function outcomeOf(strictness: Strictness, allowed: readonly Tie[], never: readonly Tie[]): RuleOutcome | undefined {
  if (strictness === 'none') return { oneOf: ['none'], never: undefined }
  if (strictness === 'any') return { oneOf: undefined, never }
  return allowed.length > 0 ? { oneOf: strictness === 'only' ? [...allowed, 'none'] : allowed, never } : undefined
}

interface EndsProps<Kind extends Rule> {
  schema: Schema
  rule: Kind
  onChange(rule: Kind): void
}

function PairEnds({ schema, rule, onChange }: EndsProps<PairRule>) {
  const t = useText()
  const shared = { schema, kinds: [findLabel(schema, rule.from)!.kind], allowDeselect: false }
  return (
    <SimpleGrid cols={2}>
      <LabelSelect
        {...shared}
        label={t('typeA')}
        value={rule.from}
        onChange={from => onChange({ ...rule, from: from! })}
      />
      <LabelSelect {...shared} label={t('typeB')} value={rule.to} onChange={to => onChange({ ...rule, to: to! })} />
    </SimpleGrid>
  )
}

function ChainEnds({ schema, rule, onChange }: EndsProps<ChainRule>) {
  const t = useText()
  const words = useRuleWords(schema)
  const select = (own: 'first' | 'second', other: Tie, ends: Ends) => (
    <Select
      label={t(`${own}Tie`)}
      searchable
      allowDeselect={false}
      data={[...relationTies(schema), ...(other === 'none' ? [] : ['none' as const])].map(value => ({
        value,
        label: words.tie(value, ends),
      }))}
      value={rule[own]}
      onChange={tie => onChange({ ...rule, [own]: tie })}
    />
  )
  return (
    <SimpleGrid cols={2}>
      {select('first', rule.second, ['A', 'B'])}
      {select('second', rule.first, ['B', 'C'])}
    </SimpleGrid>
  )
}

/** `opened` is a live rule to edit, or a blank one for a new rule. */
export function RuleDialog({ editor, opened, onClose }: { editor: SchemaEditor; opened: Rule; onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const { schema } = editor
  const words = useRuleWords(schema)
  const [place, setPlace] = useState(opened)
  const [strictness, setStrictness] = useState(strictnessOf(opened))
  const [allowed, setAllowed] = useState<Tie[]>(opened.oneOf?.filter(tie => tie !== 'none') ?? [])
  const [excluded, setExcluded] = useState<Tie[]>([...(opened.never ?? [])])
  const exists = liveRule(schema, opened) !== undefined
  const outcome = outcomeOf(strictness, allowed, excluded)
  const rule = outcome && liveRule(schema, { ...place, ...outcome })
  const [a, b] = endsOf(place)

  const offered = relationTies(schema).filter(
    tie =>
      place.kind === 'chain' || tieFits(schema, tie, place.from, place.to) || [...allowed, ...excluded].includes(tie),
  )
  const tieSelect = (label: string, value: Tie[], onChange: (ties: Tie[]) => void) => (
    <MultiSelect
      label={label}
      searchable
      nothingFoundMessage={common('nothingFound')}
      data={offered.map(tie => ({ value: tie, label: words.tie(tie, [a, b]) }))}
      value={value}
      onChange={ties => onChange(ties as Tie[])}
    />
  )
  const conflicts = rule
    ? findConflicts({ ...schema, rules: withRules(schema, [rule], [opened]) }).filter(conflict =>
        [conflict.rule, ...conflict.others].some(each => ruleKey(each) === ruleKey(rule)),
      )
    : []

  function remove() {
    if (editor.changeRules(latest => withoutRules(latest, [opened])))
      notifyDone(t('removed'), () => editor.changeRules(latest => withRules(latest, [opened])))
    onClose()
  }

  return (
    <FormDialog
      title={t(exists ? 'edit' : 'add')}
      size="lg"
      submit={common('save')}
      disabled={!rule}
      onSubmit={() => editor.changeRules(latest => withRules(latest, [rule!], [opened])) && onClose()}
      onClose={onClose}
    >
      {place.kind === 'pair' ? (
        <PairEnds schema={schema} rule={place} onChange={setPlace} />
      ) : (
        <ChainEnds schema={schema} rule={place} onChange={setPlace} />
      )}
      <Radio.Group
        label={t('strictness', { a, b })}
        value={strictness}
        onChange={to => setStrictness(to as Strictness)}
      >
        <Stack gap={6} mt={6}>
          {strictnesses.map(value => (
            <Radio key={value} value={value} label={t(value)} data-autofocus={value === strictness || undefined} />
          ))}
        </Stack>
      </Radio.Group>
      {(strictness === 'only' || strictness === 'always') && tieSelect(t('allowedTies'), allowed, setAllowed)}
      {strictness === 'always' && place.kind === 'pair' && (
        <Select
          label={t('reach')}
          allowDeselect={false}
          data={Array.from({ length: ruleLimits.reach + 1 }, (_, n) => ({ value: String(n), label: words.reach(n) }))}
          value={String(place.reach ?? 0)}
          onChange={reach => setPlace({ ...place, reach: Number(reach) })}
        />
      )}
      {strictness !== 'none' && tieSelect(t('excludedTies'), excluded, setExcluded)}
      {rule && (
        <Paper withBorder p="sm" role="status">
          <Text size="sm">{words.rule(rule)}</Text>
        </Paper>
      )}
      <Conflicts schema={schema} conflicts={conflicts} />
      {exists && (
        <Button variant="subtle" color="red" size="compact-sm" me="auto" onClick={remove}>
          {t('remove')}
        </Button>
      )}
    </FormDialog>
  )
}
