import { isNode, type Mark } from '#core'
import { useEditor, useWorkbench } from '../context.ts'
import { spanOf } from '../model/gestures.ts'
import { useText } from '../strings.ts'

/** Words where a suggestion or an accepted one came from. Undefined for a mark that was made by hand. */
export function useOriginText(mark: Mark): string | undefined {
  const t = useText()
  const { hinter } = useWorkbench()
  const { review, document } = useEditor().state
  const { kind, source: name = '' } = mark.origin ?? {}
  if (kind === 'dictionary') return t('fromDictionary', { name })
  if (kind === 'llm') return t('fromLanguageModel', { name })
  if (kind !== 'lexicon') return kind && t(kind === 'import' ? 'fromImport' : 'fromModel')
  const { start, end } = spanOf(review, mark) ?? {}
  const hints = hinter.hintsOn(document)?.[isNode(mark) ? 'nodes' : 'roles']
  const tally = hints?.find(
    ({ label, span }) => label === mark.label && span.start === start && span.end === end,
  )?.tally
  return tally ? t('fromLexiconCounted', { right: tally.right, count: tally.seen }) : t('fromLexicon')
}
