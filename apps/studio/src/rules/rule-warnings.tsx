import { useDebouncedValue } from '@mantine/hooks'
import { IconAlertTriangle } from '@tabler/icons-react'
import { memo, useMemo } from 'react'
import { findBreaches, liveRules, type Review } from '#core'
import { splitSentences } from '#text'
import { useEditor, useEditorState } from '../editor/context.ts'
import { wordsOf } from '../editor/describe.ts'
import { focusText } from '../editor/keyboard.ts'
import type { Editor } from '../editor/model/editor.ts'
import classes from './rule-warnings.module.css'
import { letters, useRuleWords } from './wording.ts'
import { useRuleText } from './wording-strings.ts'

const listed = 20
const pauseMs = 250

const Warnings = memo(function Warnings({ editor, review }: { editor: Editor; review: Review }) {
  const t = useRuleText()
  const { schema, marks } = review
  const words = useRuleWords(schema)
  const { text } = editor.state
  const sentences = useMemo(() => splitSentences(text.text), [text])
  const breaches = useMemo(() => findBreaches(schema, { marks, sentences }), [schema, marks, sentences])
  if (breaches.length === 0) return null
  const title = t('warnings', { count: breaches.length })
  return (
    <section className={classes.warnings} aria-label={title}>
      <h2 role="status">
        <IconAlertTriangle size={15} />
        {title}
      </h2>
      <p>{t('warningsText')}</p>
      {breaches.slice(0, listed).map(({ rule, nodes, found }, i) => (
        <button
          key={String(i)}
          type="button"
          onClick={event => {
            if (event.detail > 0) focusText()
            editor.focus((found.relations[0] ?? found.from).id)
          }}
        >
          <b>
            {nodes.map((node, n) => (
              <span key={node.id}>
                {letters[n]} <bdi>{wordsOf(review, text, node, 16)}</bdi>
              </span>
            ))}
          </b>
          <span>{words.rule(rule)}</span>
          <span>{words.found(rule, found.ties)}</span>
        </button>
      ))}
    </section>
  )
})

/** Where the annotator's own marks break a rule. It is worked out in a pause, so that it delays no run of edits. */
export function RuleWarnings() {
  const editor = useEditor()
  const review = useEditorState(state => state.review)
  const latest = useMemo(() => ({ editor, review }), [editor, review])
  const [shown] = useDebouncedValue(latest, pauseMs)
  return liveRules(shown.review.schema).length > 0 && <Warnings {...shown} />
}
