import { memo } from 'react'
import { type Label, liveLabels } from '#core'
import { useFormat } from '../../i18n/format.ts'
import { LabelChip } from '../../ui/label-chip.tsx'
import { useEditorState } from '../context.ts'
import { labelKey, nodeTypes, slotsOf } from '../model/choices.ts'
import { useText } from '../strings.ts'
import { Key } from './command-button.tsx'
import controls from './controls.module.css'
import classes from './side-panel.module.css'

const kinds = ['event', 'entity', 'role', 'relation', 'class'] as const

/** A label's definition and examples. */
export function LabelMeaning({ label: { description, examples = [] } }: { label: Label }) {
  const t = useText()
  const format = useFormat()
  return (
    <>
      {description && <div dir="auto">{description}</div>}
      {examples.length > 0 && <div dir="auto">{t('examples', { examples: format.list(examples) })}</div>}
    </>
  )
}

/** Every label with its key and its meaning. */
export function LabelGuide() {
  const t = useText()
  const format = useFormat()
  const schema = useEditorState(state => state.review.schema)
  return (
    <>
      {kinds.map(kind => {
        const labels = liveLabels(schema, kind)
        return (
          labels.length > 0 && (
            <section key={kind}>
              <h2>{t(`${kind}Types`)}</h2>
              {labels.map(label => {
                const roles = slotsOf(schema, label.id).map(slot => slot.label.name + (slot.required ? '*' : ''))
                return (
                  <article key={label.id}>
                    <header>
                      <LabelChip schema={schema} id={label.id} />
                      <Key name={labelKey(schema, label.id) ?? label.key?.toUpperCase()} />
                    </header>
                    <LabelMeaning label={label} />
                    {roles.length > 0 && <div>{t('rolesList', { roles: format.list(roles) })}</div>}
                  </article>
                )
              })}
            </section>
          )
        )
      })}
    </>
  )
}

/** What the card shows while nothing is in focus: the labels that have a key. */
export const Legend = memo(function Legend() {
  const t = useText()
  const schema = useEditorState(state => state.review.schema)
  const keyed = nodeTypes(schema).filter(label => labelKey(schema, label.id))
  return (
    <section className={classes.card} aria-label={t('legend')}>
      <header className={controls.quiet}>{t('legend')}</header>
      <div className={`${classes.body} ${classes.legend}`} tabIndex={keyed.length > 12 ? 0 : undefined}>
        {keyed.map(({ id }) => (
          <LabelChip key={id} schema={schema} id={id}>
            <Key name={labelKey(schema, id)} />
          </LabelChip>
        ))}
      </div>
      <footer className={`${classes.actions} ${controls.quiet}`}>{t('cardEmpty')}</footer>
    </section>
  )
})
