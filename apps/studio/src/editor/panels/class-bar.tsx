import { IconCheck } from '@tabler/icons-react'
import { isOpenSuggestion, liveLabels, marksOf } from '#core'
import { LabelChip } from '../../ui/label-chip.tsx'
import { labelStyle } from '../../ui/label-color.ts'
import { useEditor, useEditorState } from '../context.ts'
import classes from '../editor.module.css'
import { focusText } from '../keyboard.ts'
import { toggleClass } from '../model/gestures.ts'
import { useText } from '../strings.ts'
import { percent } from '../view/captions.ts'
import { CommandButton } from './command-button.tsx'

/** With more classes than this, only those in use are shown, and the picker finds the others. */
const alwaysShown = 8

function Classes() {
  const t = useText()
  const editor = useEditor()
  const review = useEditorState(state => state.review)
  const focus = useEditorState(state => state.tool.focus)
  const { schema } = review
  const types = liveLabels(schema, 'class')
  const marks = new Map(marksOf([...review.open, ...review.marks], 'class').map(mark => [mark.label, mark]))
  return (
    <div className={classes.bar} data-wrap data-classes>
      <CommandButton name="classify" text={t('documentClasses')} />
      {types
        .filter(type => types.length <= alwaysShown || marks.has(type.id))
        .map(({ id, description }) => {
          const mark = marks.get(id)
          const suggested = mark !== undefined && isOpenSuggestion(review, mark.id)
          return (
            <button
              key={id}
              type="button"
              className={classes.documentClass}
              style={labelStyle(schema, id)}
              title={description}
              aria-pressed={mark !== undefined && !suggested}
              data-suggested={suggested || undefined}
              data-focus={(mark !== undefined && mark.id === focus) || undefined}
              onClick={() => {
                focusText()
                editor.perform(toggleClass(review, id, editor.work.newId()))
              }}
            >
              <LabelChip schema={schema} id={id}>
                {mark && !suggested && <IconCheck size={14} />}
                {mark?.score !== undefined && percent(mark.score)}
              </LabelChip>
            </button>
          )
        })}
    </div>
  )
}

/** The classes of the whole document, if the schema has any. */
export function ClassBar() {
  return useEditorState(state => liveLabels(state.review.schema, 'class').length > 0) && <Classes />
}
