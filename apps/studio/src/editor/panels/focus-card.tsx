import {
  IconArrowsExchange,
  IconBrackets,
  IconCheck,
  IconCopyPlus,
  IconLink,
  IconPlus,
  IconRowInsertBottom,
  IconTag,
  IconTrash,
  IconX,
} from '@tabler/icons-react'
import { memo, type ReactNode, useDeferredValue } from 'react'
import {
  attributeTypes,
  dependenciesOf,
  type EventMark,
  findLabel,
  isNode,
  isOpenSuggestion,
  isSymmetric,
  labelName,
  type Mark,
  type NodeMark,
  setAttribute,
} from '#core'
import { LabelChip } from '../../ui/label-chip.tsx'
import { labelStyle } from '../../ui/label-color.ts'
import { answer } from '../actions.ts'
import { useCommandText } from '../command-strings.ts'
import { commands } from '../commands.ts'
import { useEditor, useEditorState, useWorkbench } from '../context.ts'
import { describeMark, wordsOf } from '../describe.ts'
import { focusText } from '../keyboard.ts'
import { argumentsOf, eventOf, freeSlots, slotsOf } from '../model/choices.ts'
import type { EditorState } from '../model/editor.ts'
import type { Mode } from '../model/tool.ts'
import { useText } from '../strings.ts'
import { percent } from '../view/captions.ts'
import { CommandButton, Key } from './command-button.tsx'
import controls from './controls.module.css'
import { Legend } from './label-guide.tsx'
import { useOriginText } from './origin.ts'
import classes from './side-panel.module.css'

const listedLinks = 30

const thenText = (action: () => void) => () => {
  focusText()
  action()
}

/** An argument or a relation of the focused mark, with the buttons that answer or remove it. */
function LinkLine({ mark, children }: { mark: Mark; children: ReactNode }) {
  const command = useCommandText()
  const editor = useEditor()
  const { review, text, tool, document } = editor.state
  const suggested = isOpenSuggestion(review, mark.id)
  const button = (name: 'accept' | 'reject' | 'remove') => (
    <button
      type="button"
      className={classes.small}
      title={command(name)}
      aria-label={`${command(name)}: ${describeMark(review, text, mark)}`}
      onClick={thenText(() => answer(editor, mark.id, name === 'accept' ? 'accept' : 'discard', false))}
    >
      {name === 'accept' ? <IconCheck size={14} /> : <IconX size={14} />}
    </button>
  )
  return (
    <div
      className={classes.link}
      style={labelStyle(review.schema, mark.label)}
      data-suggested={suggested || undefined}
      data-focus={tool.focus === mark.id || undefined}
    >
      <button type="button" dir="auto" title={useOriginText(mark)} onClick={thenText(() => editor.focus(mark.id))}>
        {children}
      </button>
      {mark.score !== undefined && <span className={controls.quiet}>{percent(mark.score)}</span>}
      {suggested && button('accept')}
      {document.editable && button(suggested ? 'reject' : 'remove')}
    </div>
  )
}

function Roles({ event }: { event: EventMark }) {
  const t = useText()
  const editor = useEditor()
  const { review, text, tool, document } = editor.state
  const own = argumentsOf([...review.marks, ...review.open], event.id)
  const free = new Set(freeSlots(review, event).map(slot => slot.role))
  const slots = slotsOf(review.schema, event.label)
  // A role that the type has since lost must still be seen, and be removable.
  const strays = own.filter(mark => !slots.some(slot => slot.role === mark.label))
  const line = (mark: Mark) => (
    <LinkLine key={mark.id} mark={mark}>
      {wordsOf(review, text, mark)}
    </LinkLine>
  )
  return (
    <dl className={classes.roles}>
      {slots.map(({ role, label, required, key }) => {
        const fillers = own.filter(mark => mark.label === role)
        const filling = tool.mode.is === 'filling' && tool.mode.role === role
        return (
          <div key={role} style={labelStyle(review.schema, role)} data-filled={fillers.length > 0 || undefined}>
            <dt title={label.description ?? label.name}>{label.name}</dt>
            <dd>
              <div className={classes.fillers}>
                {fillers.map(line)}
                {fillers.length === 0 && (
                  <span className={required ? controls.warning : controls.quiet}>
                    {required ? t('roleRequired') : '—'}
                  </span>
                )}
              </div>
              {document.editable && free.has(role) && (
                <button
                  type="button"
                  className={classes.small}
                  aria-label={t('fillRole', { role: label.name })}
                  aria-pressed={filling}
                  title={`${t('fillRole', { role: label.name })} ${key ?? ''}`}
                  onClick={thenText(() =>
                    editor.input(
                      filling ? { is: 'escape' } : { is: 'enter', mode: { is: 'filling', event: event.id, role } },
                    ),
                  )}
                >
                  <IconPlus size={14} />
                  {fillers.length === 0 && <Key name={key} />}
                </button>
              )}
            </dd>
          </div>
        )
      })}
      {strays.map(mark => (
        <div key={mark.id}>
          <dt>{labelName(review.schema, mark.label)}</dt>
          <dd>
            <div className={classes.fillers}>{line(mark)}</div>
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Attributes({ node }: { node: NodeMark }) {
  const editor = useEditor()
  const { review } = editor.state
  const types = attributeTypes(review.schema, node.label)
  const set = (name: string, value: string | true | undefined) =>
    editor.perform(setAttribute(review, node, name, value))
  if (types.length === 0) return null
  return (
    <div className={classes.attributes}>
      {types.map(({ name, values }) =>
        values ? (
          <label key={name}>
            {name}
            <select
              value={String(node.attributes?.[name] ?? '')}
              onChange={event => set(name, event.target.value || undefined)}
            >
              <option value="">—</option>
              {values.map(value => (
                <option key={value}>{value}</option>
              ))}
            </select>
          </label>
        ) : (
          <label key={name}>
            <input
              type="checkbox"
              checked={!!node.attributes?.[name]}
              onChange={event => set(name, event.target.checked || undefined)}
            />
            {name}
          </label>
        ),
      )}
    </div>
  )
}

/** A node's relations, and the roles that it plays in events. */
function Links({ node }: { node: NodeMark }) {
  const t = useText()
  const { review, text } = useEditor().state
  const { schema, index } = review
  const links = [...index.values()].filter(
    mark => dependenciesOf(mark).includes(node.id) && eventOf(review, mark.id) !== node,
  )
  const wordsFor = (mark: Mark) => {
    const type = findLabel(schema, mark.label)!
    const other = wordsOf(review, text, index.get(dependenciesOf(mark).find(id => id !== node.id)!)!, 30)
    if (mark.kind !== 'relation') return t('roleIn', { role: type.name, words: other })
    if (isSymmetric(schema, type.id)) return `${type.name} ↔ ${other}`
    if (mark.from === node.id) return `${type.name} → ${other}`
    return type.kind === 'relation' && type.inverse ? `${type.inverse} → ${other}` : `${type.name} ← ${other}`
  }
  if (links.length === 0) return null
  return (
    <div className={`${classes.fillers} ${classes.links}`}>
      {links.slice(0, listedLinks).map(mark => (
        <LinkLine key={mark.id} mark={mark}>
          {wordsFor(mark)}
        </LinkLine>
      ))}
    </div>
  )
}

const tools = [
  ['relabel', IconTag],
  ['link', IconLink],
  ['flip', IconArrowsExchange],
  ['reselect', IconBrackets],
  ['fragment', IconRowInsertBottom],
  ['everywhere', IconCopyPlus],
  ['remove', IconTrash],
] as const

function Actions() {
  const t = useText()
  const bench = useWorkbench()
  const editor = useEditor()
  const applies = (name: keyof typeof commands) => !!commands[name].plan(editor, bench)
  return (
    <div className={classes.actions}>
      {applies('accept') && (
        <CommandButton name="accept" text={t(applies('reject') ? 'accept' : 'acceptRoles')} look="primary" />
      )}
      {applies('reject') && <CommandButton name="reject" text={t('reject')} look="outline" />}
      <span>
        {tools.map(
          ([name, icon]) =>
            applies(name) && <CommandButton key={name} name={name} icon={icon} text={t(`${name}Short`)} />,
        )}
      </span>
    </div>
  )
}

function Source({ mark }: { mark: Mark }) {
  const words = useOriginText(mark)
  return (
    words && (
      <span className={`${controls.quiet} ${classes.source}`} title={words}>
        {words}
      </span>
    )
  )
}

/** Its parts read the editor's state directly. The props only say when to draw it again. */
const Card = memo(function Card(_: Pick<EditorState, 'review'> & { focus?: string; mode: Mode }) {
  const t = useText()
  const { review, tool, text } = useEditor().state
  const mark = eventOf(review, tool.focus) ?? (tool.focus === undefined ? undefined : review.index.get(tool.focus))
  if (!mark) return <Legend />
  const suggested = isOpenSuggestion(review, mark.id)
  return (
    <section className={classes.card} aria-label={t('card')} data-suggested={suggested || undefined}>
      <header>
        <LabelChip schema={review.schema} id={mark.label} />
        <h2 dir="auto">{wordsOf(review, text, mark)}</h2>
        {suggested && (
          <span className={controls.quiet}>
            {t('suggestion')} {mark.score !== undefined && percent(mark.score)}
          </span>
        )}
        <Source mark={mark} />
      </header>
      <div className={classes.body}>
        {isNode(mark) && <Attributes node={mark} />}
        {mark.kind === 'event' && <Roles event={mark} />}
        {isNode(mark) && <Links node={mark} />}
      </div>
      <Actions />
    </section>
  )
})

/**
 * The focused mark or, for an argument, its event: what it has, what it lacks and what can be done with it. It is drawn
 * after the text, so that it never delays an edit.
 */
export function FocusCard() {
  const { review, tool } = useDeferredValue(useEditorState(state => state))
  return <Card review={review} focus={tool.focus} mode={tool.mode} />
}
