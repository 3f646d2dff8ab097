import { Badge, Group, Loader, ScrollArea, Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { DictionaryTrial } from '#api'
import type { Dictionary } from '#suggest'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import concordance from '../concordance/concordance.module.css'
import { labelStyle } from '../ui/label-color.ts'
import { ProblemAlert } from '../ui/problems.tsx'
import { useText } from './strings.ts'

const typingPauseMs = 300

/** The dictionary that the text of the field stands for. */
export function dictionaryOf(tied: Pick<Dictionary, 'kind' | 'name' | 'label'>, content: string): Dictionary {
  return tied.kind === 'pattern'
    ? { ...tied, kind: 'pattern', pattern: content.trim().replaceAll('\n', '|') }
    : { ...tied, kind: 'phrases', phrases: content.split(/[\n\t]/) }
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ')

function Matches({ trial, label }: { trial: DictionaryTrial; label?: string }) {
  const t = useText()
  const schema = useSchema()
  const { searched, matches, matchedDocuments, frequent, lines } = trial
  if (searched === 0) return <Text c="dimmed">{t('noDocuments')}</Text>
  return (
    <>
      <Text size="sm" role="status">
        {t('matches', { count: matches, documents: matchedDocuments, searched })}
      </Text>
      <Group gap={4}>
        {frequent.slice(0, 20).map(({ text, count }) => (
          <Badge key={text} variant="default" tt="none" fw={450} maw={220} rightSection={`×${count}`}>
            <bdi>{text}</bdi>
          </Badge>
        ))}
      </Group>
      <Stack gap={6} fz="sm" style={label ? labelStyle(schema, label) : undefined}>
        {lines.map(({ before, text, after }, place) => (
          <div key={place} className={concordance.context} dir="auto">
            <span>{oneLine(before)}</span>
            <mark title={text}>{oneLine(text)}</mark>
            <span>{oneLine(after)}</span>
          </div>
        ))}
      </Stack>
    </>
  )
}

/** What is being typed, tried on the project's documents. */
export function Trial({ kind, label, content }: Pick<Dictionary, 'kind' | 'label'> & { content: string }) {
  const t = useText()
  const projectId = useProjectId()
  const [settled] = useDebouncedValue(content.trim(), typingPauseMs)
  const { data, error, isFetching } = useQuery({
    queryKey: ['dictionaryTrial', projectId, kind, settled],
    queryFn: ({ signal }) =>
      api.dictionaries.try({ projectId, dictionary: dictionaryOf({ kind, name: kind }, settled) }, { signal }),
    enabled: settled !== '',
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  })
  return (
    <Stack component="section" gap={6} aria-label={t('trial')} miw={0}>
      <Group gap="xs" h={22}>
        <Text size="sm" fw={550}>
          {t('trial')}
        </Text>
        {isFetching && <Loader size={12} />}
      </Group>
      <ScrollArea h={440} scrollbars="y" viewportProps={{ tabIndex: 0 }} styles={{ content: { display: 'block' } }}>
        <Stack gap="sm">
          {!settled && (
            <Text size="sm" c="dimmed">
              {t('trialIdle')}
            </Text>
          )}
          <ProblemAlert error={error} color="yellow" />
          {settled && data && <Matches trial={data} label={label} />}
        </Stack>
      </ScrollArea>
    </Stack>
  )
}
