import { Group, Paper } from '@mantine/core'
import { useCallback, useMemo, useState } from 'react'
import { currentSheet, indexMarks, indexText, type Mark, type MarkId, marksOf, type Schema, type Sheet } from '#core'
import { describeMark } from '../editor/describe.ts'
import { spanOf } from '../editor/model/gestures.ts'
import { litBy } from '../editor/model/reading.ts'
import { DocumentView } from '../editor/view/document-view.tsx'
import { LabelChip } from './label-chip.tsx'

interface Props {
  /** The accessible name of the text. */
  name: string
  text: string
  schema: Schema
  marks: Sheet
  /** The annotation that stands out at first. A click on another moves to that one. */
  focus?: MarkId
  height: number | string
}

const never = () => false

/** A text with its annotations drawn as in the editor, for reading only. */
export function SheetView({ name, schema, height, ...props }: Props) {
  const text = useMemo(() => indexText(props.text), [props.text])
  const marks = useMemo(() => currentSheet(schema, props.marks), [schema, props.marks])
  const index = useMemo(() => indexMarks(marks), [marks])
  const [focus, setFocus] = useState(props.focus)
  const lit = useMemo(() => litBy({ index }, focus), [index, focus])
  const describe = useCallback((mark: Mark) => describeMark({ schema, index }, text, mark), [schema, index, text])
  const focused = focus === undefined ? undefined : index.get(focus)
  const anchor = focused?.kind === 'relation' ? index.get(focused.from) : focused
  return (
    <Paper withBorder h={height} display="flex" style={{ overflow: 'hidden' }}>
      <DocumentView
        name={name}
        text={text}
        schema={schema}
        index={index}
        isSuggestion={never}
        describe={describe}
        focus={focus}
        lit={lit}
        reveal={anchor && spanOf({ index }, anchor)?.start}
        onPoint={pointing =>
          pointing.is === 'mark' ? setFocus(pointing.id) : pointing.is === 'text' && setFocus(undefined)
        }
        before={
          <Group gap={4}>
            {marksOf(marks, 'class').map(({ id, label }) => (
              <LabelChip key={id} schema={schema} id={label} />
            ))}
          </Group>
        }
      />
    </Paper>
  )
}
