import type { ReactNode } from 'react'
import { findLabel, type LabelId, type Schema } from '#core'
import classes from './label-chip.module.css'
import { labelStyle } from './label-color.ts'

interface Props {
  schema: Schema
  id: LabelId
  /** Shows the key that applies the label, if it has one. */
  withKey?: boolean
  /** Follows the name, as a count does. */
  children?: ReactNode
}

/** A label's name on its colour. The marker's shape tells the kinds apart without colour. */
export function LabelChip({ schema, id, withKey, children }: Props) {
  const label = findLabel(schema, id)
  return (
    <span className={classes.chip} style={labelStyle(schema, id)} data-kind={label?.kind}>
      <bdi className={classes.name}>{label?.name ?? id}</bdi>
      {children}
      {withKey && label?.key && <kbd className={classes.key}>{label.key}</kbd>}
    </span>
  )
}
