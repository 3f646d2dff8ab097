import { Alert, Anchor, List, Stack, Text } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import { type Rule, type RuleConflict, ruleKey, type Schema } from '#core'
import { useText } from './strings.ts'
import { endsOf, useRuleWords } from './wording.ts'

const listed = 10

interface Props {
  schema: Schema
  conflicts: readonly RuleConflict[]
  onEdit?(rule: Rule): void
}

export function Conflicts({ schema, conflicts, onEdit }: Props) {
  const t = useText()
  const words = useRuleWords(schema)
  if (conflicts.length === 0) return null

  function reason(conflict: RuleConflict, rules: number) {
    if (conflict.kind === 'impossible') return t('impossible')
    const tie = words.tie(conflict.tie, endsOf(conflict.rule))
    return t(conflict.kind === 'excluded' && rules === 1 ? 'selfExcluded' : conflict.kind, { tie })
  }

  return (
    <Alert color="orange" icon={<IconAlertTriangle size={18} />} title={t('conflicts', { count: conflicts.length })}>
      <Stack gap="sm">
        {conflicts.slice(0, listed).map((conflict, i) => {
          const rules = [...new Set([conflict.rule, ...conflict.others])]
          return (
            <div key={String(i)}>
              <Text size="sm" fw={550}>
                {reason(conflict, rules.length)}
              </Text>
              <List size="sm">
                {rules.map(rule => (
                  <List.Item key={ruleKey(rule)}>
                    {onEdit ? (
                      <Anchor
                        component="button"
                        inherit
                        c="inherit"
                        ta="start"
                        underline="always"
                        onClick={() => onEdit(rule)}
                      >
                        {words.rule(rule)}
                      </Anchor>
                    ) : (
                      words.rule(rule)
                    )}
                  </List.Item>
                ))}
              </List>
            </div>
          )
        })}
      </Stack>
    </Alert>
  )
}
