import {
  dependenciesOf,
  type Edit,
  type Gesture,
  type IndexedText,
  indexMarks,
  isNode,
  labelName,
  type Sheet,
} from '#core'
import { useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { describeMark } from './describe.ts'
import { useText } from './strings.ts'

const listedEdits = 5

/** Words a change. `marks` and `text` supply the words of what it touches, as far as they still have them. */
export function useChangeText(marks: Sheet, text: IndexedText | undefined) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const present = indexMarks(marks)
  return ({ edits = [], status }: Gesture): string => {
    const own = indexMarks(edits.map(edit => (edit.after ?? edit.before)!))
    function wordsFor({ id, before, after }: Edit) {
      const mark = own.get(id)!
      const index = indexMarks(dependenciesOf(mark).flatMap(end => own.get(end) ?? present.get(end) ?? []))
      const found = text && dependenciesOf(mark).every(end => isNode(index.get(end)))
      const words = found ? describeMark({ schema, index }, text, mark) : labelName(schema, mark.label)
      return t(before ? (after ? 'editChanged' : 'editRemoved') : 'editAdded', { words })
    }
    const more = edits.length > listedEdits ? [t('moreEdits', { count: edits.length - listedEdits })] : []
    return (
      format.list([...edits.slice(0, listedEdits).map(wordsFor), ...more, ...(status ? [t(status)] : [])]) ||
      t('editVerdict')
    )
  }
}
