import { Box, Text } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import {
  cellKey,
  demandsRelation,
  groupBy,
  isReversed,
  labelName,
  liveRules,
  mirrorRule,
  type Rule,
  relationOf,
  ruleKey,
  type Schema,
  type Tie,
} from '#core'
import classes from './rules.module.css'
import { useText } from './strings.ts'
import { arrowOf, useRuleWords } from './wording.ts'
import { useRuleText } from './wording-strings.ts'

/** A table with more rows than this shows only those that have rules, and then no more than `mostUsedHeadings`. */
const mostHeadings = 16
const mostUsedHeadings = 40

export interface Heading<Value> {
  readonly value: Value
  readonly name: string
  readonly shown?: ReactNode
}

function Summary({ schema, rule }: { schema: Schema; rule: Rule }) {
  const t = useText()
  const unrelated = useRuleText()('unrelated')
  const allowed = rule.oneOf?.filter(tie => tie !== 'none')
  const line = (lead: string, ties: readonly Tie[]) => (
    <span>
      <b>{lead}</b>
      {[...groupBy(ties, relationOf)].map(([relation, [tie, reverse]]) => (
        <bdi key={relation}>
          {labelName(schema, relation!)} {reverse && isReversed(reverse) ? '↔' : arrowOf(schema, tie!)}
        </bdi>
      ))}
    </span>
  )
  return (
    <>
      {allowed?.length === 0 && line(unrelated, [])}
      {!!allowed?.length && line(t(demandsRelation(rule) ? 'alwaysShort' : 'onlyShort'), allowed)}
      {rule.never && line(t('neverShort'), rule.never)}
    </>
  )
}

interface Props<Value> {
  schema: Schema
  title: string
  rows: readonly Heading<Value>[]
  columns: readonly Heading<Value>[]
  /** The rule that says nothing yet of a cell, if the cell can have one. */
  blankAt(row: Value, column: Value): Rule | undefined
  /** The ends of a rule of this table. */
  placeOf(rule: Rule): readonly [row: Value, column: Value] | undefined
  /** By `ruleKey`. */
  conflicting: ReadonlySet<string>
  onEdit(rule: Rule): void
}

/** One of the two tables of rules. A rule stands in its own cell, and fainter in the cell that reads it backwards. */
export function RuleTable<Value extends string>(props: Props<Value>) {
  const { schema, title, blankAt, placeOf, conflicting, onEdit } = props
  const t = useText()
  const words = useRuleWords(schema)
  const rules = liveRules(schema)
  const written = groupBy(rules, cellKey)
  const mirrored = groupBy(rules, rule => cellKey(mirrorRule(schema, rule)))
  const partial = props.rows.length > mostHeadings
  const [rows, columns] = [props.rows, props.columns].map((headings, side) => {
    const used = new Set(rules.map(rule => placeOf(rule)?.[side]))
    return partial ? headings.filter(({ value }) => used.has(value)).slice(0, mostUsedHeadings) : headings
  }) as [Heading<Value>[], Heading<Value>[]]

  function cell(row: Heading<Value>, column: Heading<Value>) {
    const blank = blankAt(row.value, column.value)
    if (!blank) return null
    const own = written.get(cellKey(blank))
    const shown = (own ?? mirrored.get(cellKey(blank)))?.map(rule => {
      const name = own ? words.rule(rule) : t('mirrored', { rule: words.rule(rule) })
      return (
        <button
          key={ruleKey(rule)}
          type="button"
          title={name}
          aria-label={name}
          data-rule={own ? 'own' : 'mirrored'}
          data-conflict={conflicting.has(ruleKey(rule)) || undefined}
          onClick={() => onEdit(rule)}
        >
          <Summary schema={schema} rule={own ? rule : mirrorRule(schema, rule)} />
        </button>
      )
    })
    return (
      shown ?? (
        <button
          type="button"
          aria-label={t('addAt', { row: row.name, column: column.name })}
          onClick={() => onEdit(blank)}
        >
          <IconPlus size={14} />
        </button>
      )
    )
  }

  return (
    <>
      {partial && (
        <Text size="sm" c="dimmed">
          {t('partOnly')}
        </Text>
      )}
      {rows.length > 0 && (
        <Box className={classes.scroller}>
          <table className={classes.table} aria-label={title}>
            <thead>
              <tr>
                <td />
                {columns.map(({ value, name, shown = name }) => (
                  <th key={value} scope="col">
                    {shown}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(row => (
                <tr key={row.value}>
                  <th scope="row">{row.shown ?? row.name}</th>
                  {columns.map(column => (
                    <td key={column.value}>
                      <div>{cell(row, column)}</div>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Box>
      )}
    </>
  )
}
