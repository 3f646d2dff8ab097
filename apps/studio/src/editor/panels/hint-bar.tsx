import { isOpenSuggestion, labelName, liveLabels } from '#core'
import { describe } from '#messages'
import { useHasRole } from '../../api/project.ts'
import { useLanguage } from '../../i18n/language.ts'
import { TextLink } from '../../ui/link.tsx'
import { focusedMark } from '../actions.ts'
import { useEditorState, useWorkbench } from '../context.ts'
import { describeMark } from '../describe.ts'
import classes from '../editor.module.css'
import { nodeTypes } from '../model/choices.ts'
import type { EditorState, Notice } from '../model/editor.ts'
import { selectedRange } from '../model/tool.ts'
import { useText } from '../strings.ts'
import controls from './controls.module.css'

type Translate = ReturnType<typeof useText>

function noticeText(t: Translate, language: ReturnType<typeof useLanguage>, notice: Notice): string {
  if (notice.is === 'refused') return describe(notice.problem, language)
  if (!('count' in notice)) return t(notice.is)
  return notice.count === 0 ? t('noOtherOccurrence') : t(notice.is, { count: notice.count })
}

function hintText(t: Translate, state: EditorState): string {
  const { review, tool, text } = state
  const { mode } = tool
  const words = (id: string) => describeMark(review, text, review.index.get(id)!)
  if (mode.is === 'filling') return t('hintFilling', { role: labelName(review.schema, mode.role) })
  if (mode.is === 'linking') return t('hintLinking', { words: words(mode.from) })
  if (mode.is === 'reselecting') return t(mode.fragment ? 'hintFragment' : 'hintReselecting')
  if (mode.is === 'picking') return t('hintPicking')
  if (selectedRange(state, tool)) return t('hintSelected')
  const mark = focusedMark({ state })
  if (!mark) return t(review.open.length > 0 ? 'hintSuggestions' : 'hintIdle')
  if (isOpenSuggestion(review, mark.id)) return t('hintSuggestion', { words: words(mark.id) })
  return t(mark.kind === 'event' ? 'hintEvent' : mark.kind === 'entity' ? 'hintEntity' : 'hintLink', {
    words: words(mark.id),
  })
}

function NoLabels() {
  const t = useText()
  const { projectId } = useWorkbench()
  const manager = useHasRole('manager')
  return (
    <div className={classes.hints} data-tone="notice">
      {t(manager ? 'noLabels' : 'noLabelsAsk')}
      {manager && (
        <TextLink to="/projects/$projectId/schema" params={{ projectId }} underline="always" c="inherit">
          {t('defineLabels')}
        </TextLink>
      )}
    </div>
  )
}

/** Says what can be done next, and what the last input could not do. Screen readers follow the focus through it. */
export function HintBar() {
  const t = useText()
  const language = useLanguage()
  const state = useEditorState(all => all)
  const { notice, tool, review } = state
  if (nodeTypes(review.schema).length + liveLabels(review.schema, 'class').length === 0) return <NoLabels />
  const words = notice ? noticeText(t, language, notice) : hintText(t, state)
  const tone = notice ? 'notice' : tool.mode.is !== 'idle' && tool.mode.is !== 'picking' ? 'task' : undefined
  return (
    <div className={classes.hints} data-tone={tone} role="status">
      <span className={controls.clipped}>{words}</span>
    </div>
  )
}
