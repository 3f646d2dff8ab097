import { IconCheck } from '@tabler/icons-react'
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef } from 'react'
import { LabelChip } from '../../ui/label-chip.tsx'
import { useCommandText } from '../command-strings.ts'
import { useEditor, useEditorState, useWorkbench } from '../context.ts'
import { wordsOf } from '../describe.ts'
import { focusText } from '../keyboard.ts'
import { type Choice, choicesFor, type Subject } from '../model/choices.ts'
import { hasChinese, loadPinyin, rankByName } from '../model/search.ts'
import { idle } from '../model/tool.ts'
import { useText } from '../strings.ts'
import { LabelMeaning } from './label-guide.tsx'
import { ListPicker, type Option } from './list-picker.tsx'
import classes from './picker.module.css'

const margin = 8
const comfortable = 280

/** Puts the picker under what it is for, or above it when there is more room there. */
function place(picker: HTMLElement, subject: Subject) {
  const selector =
    subject.is === 'span' ? '[data-selection]' : subject.is === 'document' ? '[data-classes]' : 'div[data-state=focus]'
  const anchors = Array.from(document.querySelectorAll(selector), each => each.getBoundingClientRect())
  const seen = anchors.filter(box => box.bottom > 0 && box.top < innerHeight)
  const { left, top, bottom } = seen.at(-1) ?? new DOMRect(innerWidth / 3, 100, 0, 0)
  // A tag's own words lie just under it.
  const under = bottom + (subject.is === 'mark' || subject.is === 'link' ? 40 : 6)
  const over = (seen[0]?.top ?? top) - 6
  const below = innerHeight - under > Math.min(comfortable, over)
  Object.assign(picker.style, {
    left: `${Math.max(margin, Math.min(left, innerWidth - picker.offsetWidth - margin))}px`,
    top: below ? `${under}px` : '',
    bottom: below ? '' : `${innerHeight - over}px`,
    maxHeight: `${(below ? innerHeight - under : over) - margin}px`,
  })
}

function Picker({ subject }: { subject: Subject }) {
  const t = useText()
  const command = useCommandText()
  const bench = useWorkbench()
  const editor = useEditor()
  const review = useEditorState(state => state.review)
  const box = useRef<HTMLDivElement>(null)
  // The editor's work changes with the review.
  const choices = useMemo(() => choicesFor(editor.work, subject), [editor, subject, review])

  const search = useCallback(
    (query: string) => {
      const { schema, marks, index } = review
      const words = (id: string) => wordsOf(review, editor.state.text, index.get(id)!, 16)
      const sectionOf = ({ label, event, reversed }: Choice) => {
        if (event) return t('rolesOf', { words: words(event.id) })
        if (subject.is !== 'link') return label.group ?? t(`${label.kind}Types`)
        return (reversed ? [subject.to, subject.from] : [subject.from, subject.to]).map(words).join(' → ')
      }
      const found = rankByName(choices, query, ({ label }) => [
        label.name,
        `${label.group ?? ''} ${label.description ?? ''}`,
      ])
      const options = found.map((choice): Option => {
        const { label } = choice
        const chosen = label.kind === 'class' && marks.some(mark => mark.label === label.id)
        return {
          id: label.id,
          key: choice.key,
          section: sectionOf(choice),
          content: (
            <LabelChip schema={schema} id={label.id}>
              {chosen && <IconCheck size={14} />}
            </LabelChip>
          ),
          detail: (label.description || !!label.examples?.length) && <LabelMeaning label={label} />,
          run: () => editor.input({ is: 'choose', choice }),
        }
      })
      if (query || subject.is !== 'span' || !bench.manager) return options
      const correct = () => {
        editor.input({ is: 'enter', mode: idle })
        bench.openDialog('correction')
      }
      return [...options, { id: '', content: `${command('correctText')}…`, run: correct }]
    },
    [bench, choices, command, editor, review, subject, t],
  )

  const close = useCallback(() => editor.input({ is: 'escape' }), [editor])
  useLayoutEffect(() => {
    const stop = new AbortController()
    const update = () => place(box.current!, subject)
    const outside = ({ target }: PointerEvent) => !(target as Element).closest('[data-picker], [data-row]') && close()
    update()
    addEventListener('scroll', update, { capture: true, signal: stop.signal })
    addEventListener('pointerdown', outside, stop)
    return () => {
      stop.abort()
      focusText()
    }
  }, [subject, close])

  const lettersAreKeys = choices.some(choice => /\p{L}/u.test(choice.key ?? ''))
  return (
    <div ref={box} className={classes.floating} data-picker>
      <ListPicker
        name={t('chooseLabel')}
        placeholder={t(lettersAreKeys ? 'searchAfterSpace' : 'searchLabels')}
        search={search}
        liveKeys
        onClose={close}
      />
    </div>
  )
}

export function LabelPicker() {
  const subject = useEditorState(({ tool: { mode } }) => (mode.is === 'picking' ? mode.subject : undefined))
  const schema = useEditorState(state => state.review.schema)
  useEffect(() => {
    // Without the dictionary, names can still be typed as they are.
    if (schema.labels.some(label => hasChinese(label.name))) loadPinyin().catch(() => undefined)
  }, [schema])
  return subject && <Picker subject={subject} />
}
