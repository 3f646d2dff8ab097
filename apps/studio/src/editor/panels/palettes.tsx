import { type ComponentProps, useCallback, useEffect } from 'react'
import { attributeTypes, isNode, setAttribute } from '#core'
import { focusedMark } from '../actions.ts'
import { useCommandText } from '../command-strings.ts'
import { commandNames, commands, keyOf } from '../commands.ts'
import { useEditor, useWorkbench } from '../context.ts'
import { rankByName } from '../model/search.ts'
import { occurrences } from '../model/text-units.ts'
import { useText } from '../strings.ts'
import { ListPicker, type Option } from './list-picker.tsx'
import classes from './picker.module.css'

interface Props {
  onClose(): void
}

/** A picker at the top of the page, which leaves the text in sight. */
function Palette(props: ComponentProps<typeof ListPicker>) {
  const { onClose } = props
  useEffect(() => {
    const outside = ({ target }: PointerEvent) => !(target as Element).closest('[data-picker]') && onClose()
    addEventListener('pointerdown', outside)
    return () => removeEventListener('pointerdown', outside)
  }, [onClose])
  return (
    <div className={`${classes.floating} ${classes.palette}`} role="dialog" aria-label={props.name} data-picker>
      <ListPicker {...props} />
    </div>
  )
}

export function CommandPalette({ onClose }: Props) {
  const t = useText()
  const nameOf = useCommandText()
  const bench = useWorkbench()
  const editor = useEditor()

  function attributeOptions() {
    const mark = focusedMark(editor)
    const { review } = editor.state
    if (!isNode(mark)) return []
    return attributeTypes(review.schema, mark.label).flatMap(({ name, values }) =>
      (values ?? [true as const]).map(value => {
        const set = mark.attributes?.[name] === value
        const words = value === true ? name : `${name}: ${value}`
        return {
          id: `attribute/${words}`,
          content: t(set ? 'clearAttribute' : 'setAttribute', { words }),
          action: () => editor.perform(setAttribute(review, mark, name, set ? undefined : value)),
        }
      }),
    )
  }

  function search(query: string): Option[] {
    const applicable = commandNames.flatMap(name => {
      const action = name !== 'palette' && commands[name].plan(editor, bench)
      return action ? { id: name, content: nameOf(name), key: keyOf(name), action } : []
    })
    return rankByName([...attributeOptions(), ...applicable], query, each => [each.content, each.id]).map(each => ({
      ...each,
      run() {
        onClose()
        each.action()
      },
    }))
  }

  return <Palette name={nameOf('palette')} placeholder={t('searchCommands')} search={search} onClose={onClose} />
}

const around = 18

/** Selects a phrase by typing it, which is the quickest way from the keyboard and works in a text of any length. */
export function FindInText({ onClose }: Props) {
  const t = useText()
  const name = useCommandText()('find')
  const { view } = useWorkbench()
  const editor = useEditor()
  const search = useCallback(
    (query: string) => {
      const { text, tool } = editor.state
      const from = tool.selection?.head ?? view.current?.firstVisible() ?? 0
      const found = occurrences(text, query, false)
      const first = Math.max(
        0,
        found.findIndex(range => range.start >= from),
      )
      return [...found.slice(first), ...found.slice(0, first)].map(
        ({ start, end }): Option => ({
          id: String(start),
          get content() {
            return (
              <bdi>
                {text.slice({ start: Math.max(0, start - around), end: start })}
                <mark>{text.slice({ start, end })}</mark>
                {text.slice({ start: end, end: end + 3 * around })}
              </bdi>
            )
          },
          run() {
            onClose()
            editor.input({ is: 'select', selection: { anchor: start, head: end, exact: true } })
          },
        }),
      )
    },
    [editor, view, onClose],
  )
  return <Palette name={name} placeholder={t('searchText')} search={search} onClose={onClose} />
}
