/** What the labelled documents say about rules: how they keep today's, and which others they suggest. */
import { Anchor, Button, Loader, Text } from '@mantine/core'
import { IconPencil } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { cellKey, liveRules, type Proposal, type Rule, ruleKey } from '#core'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import type { SchemaEditor } from '../schema/use-schema-editor.ts'
import { DataTable } from '../ui/data-table.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { Loaded, Section } from '../ui/page.tsx'
import { notifyDone, ProblemAlert } from '../ui/problems.tsx'
import { withoutRules, withRules } from './operations.ts'
import { useText } from './strings.ts'
import { useRuleWords } from './wording.ts'

const tableHeight = 520

interface Props {
  editor: SchemaEditor
  onShowBreaches(rule: Rule): void
}

export function RuleCounts({ editor: { schema }, onShowBreaches, onEdit }: Props & { onEdit(rule: Rule): void }) {
  const t = useText()
  const format = useFormat()
  const words = useRuleWords(schema)
  const counted = useQuery(orpc.rules.counts.queryOptions({ input: { projectId: useProjectId() } }))
  const counts = new Map(counted.data?.map(each => [ruleKey(each.rule), each]))
  const rows = liveRules(schema)
    .map(rule => ({ ...counts.get(ruleKey(rule)), rule }))
    .sort((a, b) => (b.broken ?? 0) - (a.broken ?? 0))

  function brokenCell({ rule, broken }: (typeof rows)[number]) {
    if (broken === undefined) return !counted.error && <Loader size={12} />
    if (broken === 0) return 0
    const name = t('showBroken', { count: broken, rule: words.rule(rule) })
    return (
      <Anchor component="button" inherit fw={600} aria-label={name} onClick={() => onShowBreaches(rule)}>
        {format.number(broken)}
      </Anchor>
    )
  }

  return (
    <>
      <ProblemAlert error={counted.error} />
      <DataTable
        title={t('listTitle')}
        note={t('listText')}
        rows={rows}
        maxHeight={tableHeight}
        columns={[
          { title: t('rule'), value: ({ rule }) => words.rule(rule) },
          { title: t('cases'), value: ({ cases }) => cases ?? '' },
          { title: t('broken'), value: ({ broken }) => broken ?? '', cell: brokenCell },
          { title: t('inDocuments'), value: ({ documents }) => documents ?? '' },
          {
            title: t('editShort'),
            cell: ({ rule }) => <IconButton icon={IconPencil} label={t('edit')} onClick={() => onEdit(rule)} />,
          },
        ]}
      />
    </>
  )
}

export function Proposals({ editor, onShowBreaches }: Props) {
  const t = useText()
  const format = useFormat()
  const words = useRuleWords(editor.schema)
  const found = useQuery(orpc.rules.proposals.queryOptions({ input: { projectId: useProjectId() } }))
  const taken = new Set(liveRules(editor.schema).map(cellKey))
  const open = found.data?.proposals.filter(({ rule }) => !taken.has(cellKey(rule))) ?? []

  function accept(proposals: readonly Proposal[]) {
    const rules = proposals.map(proposal => proposal.rule)
    if (editor.changeRules(schema => withRules(schema, rules)))
      notifyDone(t('accepted', { count: rules.length }), () =>
        editor.changeRules(schema => withoutRules(schema, rules)),
      )
  }

  const keptCell = ({ rule, confidence }: Proposal) =>
    confidence === 1 ? (
      format.percent(1)
    ) : (
      <Anchor component="button" inherit title={t('showExceptions')} onClick={() => onShowBreaches(rule)}>
        {format.percent(confidence)}
      </Anchor>
    )
  const acceptCell = (proposal: Proposal) => (
    <Button
      size="compact-sm"
      variant="light"
      aria-label={t('acceptRule', { rule: words.rule(proposal.rule) })}
      onClick={() => accept([proposal])}
    >
      {t('accept')}
    </Button>
  )
  const acceptAll = open.length > 1 && (
    <Button variant="default" onClick={() => accept(open)}>
      {t('acceptAll', { count: open.length })}
    </Button>
  )

  return (
    <Section title={t('proposalsTitle')} text={t('proposalsText')} actions={acceptAll}>
      <Loaded query={found}>
        {({ documents }) =>
          open.length === 0 ? (
            <Text size="sm">{t('noProposals', { count: documents })}</Text>
          ) : (
            <DataTable
              title={t('proposalsFrom', { count: documents })}
              note={t('proposalsNote')}
              rows={open}
              maxHeight={tableHeight}
              columns={[
                { title: t('rule'), value: ({ rule }) => words.rule(rule) },
                { title: t('cases'), value: ({ support }) => support },
                { title: t('kept'), value: ({ confidence }) => format.percent(confidence), cell: keptCell },
                { title: t('accept'), cell: acceptCell },
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  )
}
