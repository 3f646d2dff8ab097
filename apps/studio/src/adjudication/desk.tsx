import { Badge, Button, Group, Paper, Stack, Text, Title } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useMemo, useState } from 'react'
import type { Outputs } from '#api'
import { currentSheet, dependenciesOf, indexMarks, indexText, isNode, labelName, type Mark, mapIds } from '#core'
import { choicesIn, type Dispute, gestureFor, settle } from '#metrics'
import { useTerms } from '../agreement/strings.ts'
import { api } from '../api/client.ts'
import { useProject, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { DocumentView } from '../editor/view/document-view.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Page } from '../ui/page.tsx'
import classes from './adjudication.module.css'
import { markedOf, Options } from './options.tsx'
import { useText } from './strings.ts'
import { useGold } from './use-gold.ts'

const from = '/projects/$projectId/adjudication'

const PROPOSED = 'proposed:'
const isProposed = (id: string) => id.startsWith(PROPOSED)

/** One document: its gold so far, and the disputes over it, one at a time. */
export function Desk({ document, versions, adjudication }: Outputs['adjudication']['open']) {
  const t = useText()
  const terms = useTerms()
  const { id: projectId, language } = useProject()
  const schema = useSchema()
  const navigate = useNavigate({ from })
  const { gold, apply, send, saveState } = useGold(document)
  const text = useMemo(() => indexText(document.text), [document.text])
  const all = useMemo(() => indexMarks(adjudication.marks), [adjudication])
  const choices = useMemo(() => choicesIn(schema, adjudication, gold), [schema, adjudication, gold])
  const { marks: settled, open } = useMemo(() => settle(adjudication, choices), [adjudication, choices])
  const kept = useMemo(() => indexMarks(settled), [settled])
  // A question about a link is asked once the entities or events that it joins are in the gold.
  const isAsked = (dispute: Dispute) => dispute.requires.every(id => kept.has(id))
  const asked = adjudication.disputes.filter(isAsked)
  const [visited, setVisited] = useState<string>()
  const dispute = asked.find(each => each.id === visited) ?? open.find(isAsked) ?? asked.at(-1)
  const position = dispute ? asked.indexOf(dispute) : -1

  const shown = useMemo(() => {
    const marks = gold.revision === 0 ? settled : currentSheet(schema, gold.marks)
    const proposed = dispute?.options.flatMap(option => option.marks).filter(id => !kept.has(id)) ?? []
    const nodes = proposed.map(id => all.get(id)!).filter(isNode)
    return indexMarks([...marks, ...nodes.map(mark => mapIds(mark, id => PROPOSED + id))])
  }, [schema, gold, settled, kept, all, dispute])
  const describe = useMemo(
    () => (mark: Mark) =>
      `${labelName(schema, mark.label)}: ${markedOf(text, shown, mark)
        .spans.map(span => span.text)
        .join(' → ')}`,
    [schema, text, shown],
  )

  function choose(option: number) {
    if (!dispute?.options[option]) return
    if (!apply(now => gestureFor(schema, adjudication, now, { [dispute.id]: option }))) return
    setVisited(open.some(each => each !== dispute) ? undefined : dispute.id)
  }
  const move = (step: number) => setVisited(asked[position + step]?.id ?? dispute?.id)
  const finish = useAction(async () => {
    if (!apply(now => ({ ...gestureFor(schema, adjudication, now, {}), status: 'finished' }))) return
    await send()
    const { items } = await api.adjudication.list({ projectId, limit: 1 })
    await navigate({ search: { document: items[0]?.id } })
  })
  async function writeAnother() {
    if (gold.revision === 0 && !apply(now => gestureFor(schema, adjudication, now, {}))) return
    await navigate({ to: '/projects/$projectId/label', search: { document: document.id, set: 'gold' } })
  }
  const canFinish = open.length === 0 && !finish.isPending
  useHotkeys([
    ...Array.from({ length: 9 }, (_, option): [string, () => void] => [String(option + 1), () => choose(option)]),
    ['ArrowLeft', () => move(-1)],
    ['ArrowRight', () => move(1)],
    ['mod+Enter', () => canFinish && finish.mutate()],
  ])

  const followersOf = (option: number) => {
    const own = dispute!.options[option]!.marks
    const marks = own.length > 0 ? settle(adjudication, { ...choices, [dispute!.id]: option }).marks : []
    return marks.filter(mark => dependenciesOf(mark).some(id => own.includes(id)))
  }
  const state =
    open.length > 0 ? t('left', { count: open.length }) : t(gold.status === 'finished' ? 'isGold' : 'allDecided')
  const actions = (
    <>
      <ButtonLink variant="default" from={from} search={{}}>
        {t('back')}
      </ButtonLink>
      <Button disabled={!canFinish} loading={finish.isPending} onClick={() => finish.mutate()}>
        {t('finish')}
      </Button>
    </>
  )
  return (
    <Page title={document.name} text={<span role="status">{`${state} · ${t(saveState)}`}</span>} actions={actions}>
      <div className={classes.desk}>
        <Paper withBorder display="flex" mih={0} style={{ flexDirection: 'column', overflow: 'hidden' }}>
          <DocumentView
            name={t('merged')}
            {...{ text, schema, language, describe }}
            index={shown}
            isSuggestion={isProposed}
            selection={dispute?.span}
            reveal={dispute?.span?.start}
          />
        </Paper>
        <Paper component={Stack} withBorder p="md" gap="xs" style={{ overflowY: 'auto' }}>
          {dispute && (
            <>
              <Group gap="xs" wrap="nowrap">
                <Title order={2}>{t('position', { number: position + 1, total: asked.length })}</Title>
                <Badge variant="default" mr="auto">
                  {terms.kind[dispute.kind]}
                </Badge>
                <IconButton
                  icon={IconChevronLeft}
                  label={t('previous')}
                  disabled={position === 0}
                  onClick={() => move(-1)}
                />
                <IconButton
                  icon={IconChevronRight}
                  label={t('next')}
                  disabled={position === asked.length - 1}
                  onClick={() => move(1)}
                />
              </Group>
              <Options
                {...{ text, dispute, followersOf }}
                index={all}
                names={versions.map(version => version.annotator.name)}
                chosen={choices[dispute.id]}
                onChoose={choose}
              />
            </>
          )}
          <Button variant="default" flex="none" onClick={writeAnother}>
            {t(saveState === 'refused' ? 'repair' : 'edit')}
          </Button>
          <Text size="xs" c="dimmed" mt="auto">
            {t('keys')}
          </Text>
        </Paper>
      </div>
    </Page>
  )
}
