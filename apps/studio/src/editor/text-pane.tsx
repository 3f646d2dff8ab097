import { useCallback, useMemo } from 'react'
import { isOpenSuggestion, type Mark, type NodeMark, type Review } from '#core'
import { useProject } from '../api/project.ts'
import { answer } from './actions.ts'
import { useCommandText } from './command-strings.ts'
import { useEditor, useEditorState, useWorkbench } from './context.ts'
import { describeMark } from './describe.ts'
import classes from './editor.module.css'
import type { Editor } from './model/editor.ts'
import { spanOf } from './model/gestures.ts'
import { linkTargets, litBy } from './model/reading.ts'
import { wordAt } from './model/text-units.ts'
import { selectedRange, type Tool } from './model/tool.ts'
import { useText } from './strings.ts'
import { DocumentView, nodeAt } from './view/document-view.tsx'
import type { Pointing } from './view/pointer.ts'

function pointAtText(editor: Editor, { hit, double, extend }: Extract<Pointing, { is: 'text' }>) {
  const { tool, text, review } = editor.state
  const word = double && hit.character !== undefined ? wordAt(text, hit.character) : undefined
  const anchor = word?.start ?? (extend ? tool.selection?.anchor : undefined)
  if (anchor === undefined) {
    // The first click of a double click on bare text must leave the event in focus, to take the word as a role.
    const id = nodeAt(review, hit.character)?.id
    const keepsFocus = id === undefined && hit.character !== undefined
    const selection = { anchor: hit.gap, head: hit.gap, exact: false }
    return editor.input(keepsFocus ? { is: 'select', selection } : { is: 'point', id, gap: hit.gap })
  }
  editor.input({ is: 'select', selection: { anchor, head: word?.end ?? hit.gap, exact: false } })
  editor.input({ is: 'confirm' })
}

function onPointing(editor: Editor, pointing: Pointing) {
  const { tool, review } = editor.state
  switch (pointing.is) {
    case 'drag': {
      const { anchor = tool.selection?.anchor ?? pointing.head, head, exact } = pointing
      const { selection } = tool
      if (selection?.anchor === anchor && selection.head === head && selection.exact === exact) return
      return editor.input({ is: 'select', selection: { anchor, head, exact } })
    }
    case 'drop':
      return editor.input({ is: 'confirm' })
    case 'text':
      return pointAtText(editor, pointing)
    case 'mark': {
      const { id, double } = pointing
      editor.input({ is: 'point', id })
      if (double && editor.state.tool.mode.is === 'idle')
        editor.input({ is: 'enter', mode: { is: 'picking', subject: { is: 'mark', id } } })
      return
    }
    case 'accept':
    case 'reject':
      if (isOpenSuggestion(review, pointing.id))
        answer(editor, pointing.id, pointing.is === 'accept' ? 'accept' : 'discard', false)
      return
    default:
      return editor.input(pointing)
  }
}

function placeOf(review: Review, mark: Mark | undefined): number | undefined {
  if (mark?.kind === 'relation') return placeOf(review, review.index.get(mark.from))
  return mark && spanOf(review, mark)?.start
}

/** While a link is being made, its other end is what stands out. */
function shownFocus({ mode, focus }: Tool) {
  if (mode.is === 'linking') return mode.target
  return mode.is === 'picking' && mode.subject.is === 'link' ? mode.subject.to : focus
}

/** The sentences around one that was cut from a longer text. They can be read but not labelled. */
const context = (name: string, sentences: readonly string[] = []) =>
  sentences.length > 0 && (
    <aside className={classes.context} aria-label={name}>
      {sentences.map((sentence, i) => (
        <p key={i} dir="auto">
          {sentence}
        </p>
      ))}
    </aside>
  )

/** The document in hand, wired to its editor. */
export function TextPane() {
  const t = useText()
  const command = useCommandText()
  const editor = useEditor()
  const { view } = useWorkbench()
  const { language } = useProject()
  const { id, editable, neighbours } = useEditorState(state => state.document)
  const text = useEditorState(state => state.text)
  const review = useEditorState(state => state.review)
  const tool = useEditorState(state => state.tool)

  const { mode, selection } = tool
  const linkingFrom = mode.is === 'linking' ? mode.from : undefined
  const lit = useMemo(() => {
    if (linkingFrom === undefined) return litBy(review, tool.focus)
    const targets = linkTargets(editor.work, review.index.get(linkingFrom) as NodeMark)
    return new Set([linkingFrom, ...targets.map(mark => mark.id)])
  }, [editor, review, tool.focus, linkingFrom])

  const isSuggestion = useCallback((mark: string) => isOpenSuggestion(review, mark), [review])
  const suggested = t('suggested')
  const describe = useCallback(
    (mark: Mark) => (isOpenSuggestion(review, mark.id) ? `${suggested} ` : '') + describeMark(review, text, mark),
    [review, text, suggested],
  )
  const answers = useMemo(() => ({ accept: command('accept'), reject: command('reject') }), [command])
  const range = useMemo(() => selectedRange({ text }, tool), [text, tool])
  const focus = shownFocus(tool)
  const focused = focus === undefined ? undefined : review.index.get(focus)

  return (
    <DocumentView
      ref={view}
      documentKey={id}
      name={t('documentText')}
      language={language === 'zh' ? 'zh-Hans' : language === 'en' ? 'en' : ''}
      text={text}
      schema={review.schema}
      index={review.index}
      isSuggestion={isSuggestion}
      describe={describe}
      answers={answers}
      focus={focus}
      lit={lit}
      selection={range}
      caret={range ? undefined : selection?.head}
      handles={editable && focused && mode.is === 'idle' && !range ? spanOf(review, focused) : undefined}
      reveal={(mode.is === 'linking' ? undefined : selection?.head) ?? placeOf(review, focused)}
      linking={editable}
      before={context(t('textBefore'), neighbours?.before)}
      after={context(t('textAfter'), neighbours?.after)}
      onPoint={pointing => onPointing(editor, pointing)}
    />
  )
}
