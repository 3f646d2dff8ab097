import { groupBy } from '#core'
import { fail, type Place, ProblemError, problem } from '#messages'
import type { DocumentRecord } from './record.ts'

/** Finds each gold document's prediction: by id where both have one, and otherwise by text, in order. */
export function predictionFinder(records: readonly DocumentRecord[]) {
  const unused = new Set(records)
  const byId = groupBy(records, record => record.id)
  const byText = groupBy(records.toReversed(), record => record.text)
  function take({ id, text, file, line }: Place & Pick<DocumentRecord, 'id' | 'text'>): DocumentRecord | undefined {
    const namesakes = id === undefined ? [] : (byId.get(id) ?? [])
    const exact = namesakes.filter(record => record.text === text)
    if (namesakes.length > 0 && exact.length === 0)
      throw new ProblemError({ ...problem('evaluate.otherText', { id: id! }), file, line })
    if (new Set(exact.map(record => record.annotator)).size > 1) fail('evaluate.severalSets', { id: id! })
    let found = exact.find(record => unused.has(record))
    for (const alike = byText.get(text) ?? []; !found && alike.length > 0; ) {
      const next = alike.pop()!
      if (unused.has(next) && (id === undefined || next.id === undefined)) found = next
    }
    if (found) unused.delete(found)
    return found
  }
  return { take, unused }
}
