import { Kbd, Stack, Text, UnstyledButton } from '@mantine/core'
import {
  dependenciesOf,
  fillerSpan,
  type IndexedText,
  isNode,
  type Mark,
  type MarkIndex,
  type NodeMark,
  type Sheet,
} from '#core'
import type { Dispute } from '#metrics'
import { Excerpt, type Marked, MarkedLine } from '../agreement/excerpt.tsx'
import { useFormat } from '../i18n/format.ts'
import classes from './adjudication.module.css'
import { useText } from './strings.ts'

const CONTEXT_LENGTH = 14

export function markedOf(text: IndexedText, index: MarkIndex, mark: Mark): Marked {
  const spanOf = (id: string) => (index.get(id) as NodeMark).span
  const spans = isNode(mark)
    ? [mark.span]
    : mark.kind === 'argument'
      ? [spanOf(mark.event), fillerSpan(mark, index)]
      : dependenciesOf(mark).map(spanOf)
  return { label: mark.label, spans: spans.map(span => ({ ...span, text: text.slice(span) })) }
}

interface Props {
  text: IndexedText
  /** Everything that anyone marked. */
  index: MarkIndex
  dispute: Dispute
  names: readonly string[]
  chosen: number | undefined
  /** The arguments and relations that an option would bring with it. */
  followersOf(option: number): Sheet
  onChoose(option: number): void
}

export function Options({ text, index, dispute, names, chosen, followersOf, onChoose }: Props) {
  const t = useText()
  const format = useFormat()
  const start = Math.max(0, (dispute.span?.start ?? 0) - CONTEXT_LENGTH)
  return dispute.options.map(({ marks: [id], annotators }, option) => {
    const marked = id === undefined ? undefined : markedOf(text, index, index.get(id)!)
    const followers = followersOf(option)
    const end = Math.min(text.length, (marked?.spans.at(-1)?.end ?? 0) + CONTEXT_LENGTH)
    return (
      <UnstyledButton
        key={id ?? ''}
        className={classes.option}
        aria-pressed={chosen === option}
        onClick={() => onChoose(option)}
      >
        <Kbd>{option + 1}</Kbd>
        <Stack component="span" gap={4} miw={0}>
          {marked ? (
            <MarkedLine {...marked} />
          ) : (
            <Text span size="sm" fw={550}>
              {t('nothing')}
            </Text>
          )}
          {marked && dispute.span && dispute.kind !== 'link' && (
            <Excerpt start={start} text={text.slice({ start, end })} marked={marked} />
          )}
          {followers.length > 0 && (
            <Text span size="xs" c="dimmed">
              {t('brings')}
            </Text>
          )}
          {followers.map(mark => (
            <MarkedLine key={mark.id} {...markedOf(text, index, mark)} />
          ))}
          <Text span size="xs" c="dimmed">
            {annotators.length > 0 ? format.list(annotators.map(who => names[who]!)) : t('nobody')}
          </Text>
        </Stack>
      </UnstyledButton>
    )
  })
}
