import { mapIds, type Sheet } from '#core'

/** The model's ids spell out what a mark says, which is long to read. Given marks keep theirs. */
export function withShortIds(sheet: Sheet): Sheet {
  const given = new Set(sheet.filter(mark => mark.score === undefined).map(mark => mark.id))
  let count = 0
  const fresh = (): string => (given.has(`s${++count}`) ? fresh() : `s${count}`)
  const ids = new Map(sheet.map(({ id }) => [id, given.has(id) ? id : fresh()]))
  return sheet.map(mark => mapIds(mark, id => ids.get(id)!))
}
