import { Fragment, type ReactNode, useId, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { isComposing, labelKeyOf } from '../keyboard.ts'
import { useText } from '../strings.ts'
import { Key } from './command-button.tsx'
import classes from './picker.module.css'

export interface Option {
  readonly id: string
  readonly section?: string
  readonly content: ReactNode
  /** Shown under the list while the option is the active one. */
  readonly detail?: ReactNode
  readonly key?: string
  run(): void
}

interface Props {
  name: string
  placeholder: string
  /** The options that match what has been typed, the best first. */
  search(query: string): readonly Option[]
  /** An option's key runs it, for as long as nothing has been typed. */
  liveKeys?: boolean
  onClose(): void
}

/** More could not be looked through; typing finds the rest. */
const shown = 60

/** A search field over a list, worked with the arrow keys and Enter. */
export function ListPicker({ name, placeholder, search, liveKeys, onClose }: Props) {
  const t = useText()
  const id = useId()
  const [query, setQuery] = useState('')
  const [wanted, setWanted] = useState(0)
  const all = useMemo(() => search(query.trim()), [search, query])
  const options = all.slice(0, shown)
  const active = Math.min(wanted, options.length - 1)
  const input = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => void input.current!.focus({ preventScroll: true }), [])

  function move(by: number) {
    const next = (active + by + options.length) % options.length
    setWanted(next || 0)
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' })
  }

  function onKey(event: KeyboardEvent): boolean {
    // An input method also claims Shift with a digit, as punctuation, though it is composing nothing.
    const composing = isComposing(event)
    const free = !composing || (!event.isComposing && event.code.startsWith('Digit'))
    const key = liveKeys && free && query === '' ? labelKeyOf(event) : undefined
    const keyed = key === undefined ? undefined : all.find(option => option.key === key)
    if (keyed) keyed.run()
    else if (composing) return false
    else if (event.key === 'Enter') options[active]?.run()
    else if (event.key === 'Escape' || event.key === 'Tab') onClose()
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') move(event.key === 'ArrowDown' ? 1 : -1)
    else return false
    return true
  }

  return (
    <div className={classes.picker}>
      <input
        ref={input}
        role="combobox"
        aria-label={name}
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={query}
        data-autofocus
        onChange={event => {
          setQuery(event.target.value)
          setWanted(0)
        }}
        onKeyDown={event => onKey(event.nativeEvent) && event.preventDefault()}
      />
      <div
        id={id}
        role="listbox"
        aria-label={name}
        hidden={options.length === 0}
        onMouseDown={event => event.preventDefault()}
      >
        {options.map((option, i) => (
          <Fragment key={option.id}>
            {option.section && option.section !== options[i - 1]?.section && (
              <div className={classes.section} aria-hidden>
                {option.section}
              </div>
            )}
            {/* biome-ignore lint/a11y: the field takes the keys for the whole list */}
            <div
              id={`${id}-${i}`}
              role="option"
              aria-selected={i === active}
              onClick={option.run}
              onMouseMove={() => setWanted(i)}
            >
              <span className={classes.content}>{option.content}</span>
              <span aria-hidden>
                <Key name={option.key} />
              </span>
            </div>
          </Fragment>
        ))}
      </div>
      {query.trim() && options.length === 0 && <div className={classes.detail}>{t('nothingFound')}</div>}
      {all.length > shown && <div className={classes.detail}>{t('moreOptions', { count: all.length - shown })}</div>}
      {options[active]?.detail && <div className={classes.detail}>{options[active].detail}</div>}
    </div>
  )
}
