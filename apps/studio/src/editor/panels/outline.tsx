import { IconAlertTriangle } from '@tabler/icons-react'
import { useVirtualizer } from '@tanstack/react-virtual'
import { memo, useDeferredValue, useEffect, useMemo, useRef } from 'react'
import { groupBy, isNode, isOpenSuggestion, marksOf, type Review } from '#core'
import { LabelChip } from '../../ui/label-chip.tsx'
import { useEditor, useEditorState } from '../context.ts'
import { wordsOf } from '../describe.ts'
import { focusText } from '../keyboard.ts'
import { eventOf } from '../model/choices.ts'
import type { Editor } from '../model/editor.ts'
import { inReadingOrder, missingRoles } from '../model/reading.ts'
import { useText } from '../strings.ts'
import controls from './controls.module.css'
import classes from './side-panel.module.css'

const lineHeight = 30

const List = memo(function List({ editor, review, focus }: { editor: Editor; review: Review; focus?: string }) {
  const t = useText()
  const { text } = editor.state
  const scroller = useRef<HTMLDivElement>(null)
  const { nodes, lacking, roles } = useMemo(() => {
    const all = [...review.index.values()]
    return {
      nodes: inReadingOrder(review, all.filter(isNode)),
      lacking: new Set(missingRoles(review).map(({ event }) => event.id)),
      roles: groupBy(marksOf(all, 'argument'), mark => mark.event),
    }
  }, [review])
  const list = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => lineHeight,
    overscan: 2,
    useFlushSync: false,
  })
  const at = nodes.findIndex(node => node.id === focus)
  useEffect(() => {
    if (at >= 0) list.scrollToIndex(at)
  }, [list, at])

  return (
    <div ref={scroller} className={classes.scrolling}>
      {nodes.length === 0 && <p className={classes.empty}>{t('outlineEmpty')}</p>}
      <div className={classes.outline} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const node = nodes[index]!
          return (
            <button
              key={node.id}
              type="button"
              style={{ top: start, height: lineHeight }}
              aria-current={node.id === focus}
              data-suggested={isOpenSuggestion(review, node.id) || undefined}
              onClick={event => {
                if (event.detail > 0) focusText()
                editor.input({ is: 'point', id: node.id })
              }}
            >
              <LabelChip schema={review.schema} id={node.label} />
              <bdi className={controls.clipped}>{wordsOf(review, text, node, 24)}</bdi>
              <bdi className={`${controls.quiet} ${controls.clipped} ${controls.grow}`}>
                {roles
                  .get(node.id)
                  ?.map(mark => wordsOf(review, text, mark, 14))
                  .join(' · ')}
              </bdi>
              {lacking.has(node.id) && (
                <IconAlertTriangle size={15} className={controls.warning} title={t('lacksRole')} />
              )}
            </button>
          )
        })}
      </div>
    </div>
  )
})

/** Every event and entity in reading order. It is drawn after the text, so that it never delays an edit. */
export function Outline() {
  const editor = useEditor()
  const review = useEditorState(state => state.review)
  const focus = useEditorState(state => eventOf(state.review, state.tool.focus)?.id ?? state.tool.focus)
  return <List {...useDeferredValue(useMemo(() => ({ editor, review, focus }), [editor, review, focus]))} />
}
