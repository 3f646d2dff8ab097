// Compares a record with what came back from a round trip, using none of the writers' code.
import { isDeepStrictEqual } from 'node:util'
import { type ArgumentMark, fillerSpan, indexMarks, isNode, type Mark, rangesOf, type Span } from '#core'
import { type DocumentRecord, nameOf, type WriteFormat } from '#formats'

type Count = (kind: string, count: number | boolean) => void

/** What a record holds besides marks and comments, without the metadata that a format adds by itself. */
export function setOf({ id, text, status, file, ...record }: DocumentRecord) {
  const { dataset: _dataset, doc_id: _document, lang: _language, ...meta } = record.meta
  // brat keeps the annotator, or the gold mark, as the name of a folder.
  const folder = /^out\.zip\/(.+)\//.exec(file ?? '')?.[1]
  const owner = folder === 'gold' ? [undefined, true] : [record.annotator ?? folder, record.gold]
  return { id, text, status, meta, owner }
}

function kindOf(mark: Mark, { marks }: DocumentRecord): string {
  if (mark.kind !== 'relation')
    return { entity: 'entities', event: 'events', argument: 'arguments', class: 'classes' }[mark.kind]
  return marks.some(({ id, kind }) => id === mark.from && kind === 'event') ? 'eventRelations' : 'relations'
}

/** How many marks of each kind are gone. Entities that a format made for arguments, under new labels, do not count. */
export function missing(before: DocumentRecord, after: DocumentRecord): Record<string, number> {
  const labels = new Set(before.marks.map(mark => mark.label))
  const kinds = (record: DocumentRecord) =>
    record.marks.filter(mark => labels.has(mark.label)).map(mark => kindOf(mark, record))
  const counts: Record<string, number> = {
    entities: 0,
    events: 0,
    arguments: 0,
    relations: 0,
    eventRelations: 0,
    classes: 0,
  }
  for (const kind of kinds(before)) counts[kind]!++
  for (const kind of kinds(after)) counts[kind]!--
  return counts
}

const covered = ({ text }: DocumentRecord, { start, end }: Span) => Array.from(text).slice(start, end).join('')

/** Which of the text's visible characters a span covers, since formats of tokens change the white space. */
function visible({ text }: DocumentRecord, span: Span): number[] {
  const places = Array.from(text).flatMap((character, at) => (character.trim() ? at : []))
  return places.flatMap((at, n) => (rangesOf(span).some(({ start, end }) => start <= at && at < end) ? n : []))
}

function compareSets(before: DocumentRecord, after: DocumentRecord, count: Count): void {
  const [was, is] = [setOf(before), setOf(after)]
  const kinds = { id: 'ids', text: 'spacing', status: 'status', meta: 'meta', owner: 'annotator' }
  for (const key of Object.keys(kinds) as (keyof typeof kinds)[])
    count(kinds[key], !isDeepStrictEqual(was[key], is[key]))
  for (const { text, author, mark } of before.comments ?? []) {
    const twin = after.comments?.find(comment => comment.text === text)
    count(twin ? 'commentDetails' : 'comments', !twin || twin.author !== author || !twin.mark !== !mark)
  }
}

/**
 * Every difference, counted under the names of the loss report. Each mark must have a label of its own, by which it is
 * followed. `moved` and `invented` are differences that no report may have.
 */
export function differences(
  format: WriteFormat,
  before: DocumentRecord,
  after: DocumentRecord,
): Record<string, number> {
  const counts: Record<string, number> = {}
  const count: Count = (kind, amount) => {
    if (amount) counts[kind] = (counts[kind] ?? 0) + Number(amount)
  }
  const [was, is] = [indexMarks(before.marks), indexMarks(after.marks)]
  const labelled = (label: string | undefined) => after.marks.find(mark => mark.label === label)
  const namedAfter = (role: Mark) => labelled(`entity:${nameOf(role.label)}`)

  function compareSpans(from: Span, to: Span): void {
    const isWidened = format !== 'brat' && from.fragments !== undefined && !to.fragments
    const expected = isWidened ? { start: from.start, end: from.end } : from
    const [old, now] = [covered(before, from), covered(after, to)]
    count('fragments', isWidened)
    if (format === 'brat')
      count(
        'lineBreaks',
        !isDeepStrictEqual(
          rangesOf(from).map(range => covered(before, range)),
          rangesOf(to).map(range => covered(after, range)),
        ),
      )
    else count('spanSpaces', old !== old.trim() && now === now.trim())
    const isRepeated = format === 'duie' && before.text.indexOf(old) !== before.text.lastIndexOf(old)
    if (isRepeated) count('offsets', true)
    count('moved', isRepeated ? old !== now : !isDeepStrictEqual(visible(before, expected), visible(after, to)))
  }

  function compareFillers(mark: ArgumentMark, span: Span, filler: Mark | undefined): void {
    const target = 'ref' in mark.filler ? was.get(mark.filler.ref) : undefined
    if (target && target.label === filler?.label) return
    count('eventArguments', target?.kind === 'event')
    if (filler) count(filler === namedAfter(mark) ? 'bareArguments' : 'relinked', true)
    // A span that the argument only borrows from an entity has been compared with that entity.
    if (target?.kind !== 'entity' || !labelled(target.label)) compareSpans(fillerSpan(mark, was), span)
  }

  /** What is left of an argument where links are lost: its filler, beside its event. */
  function remainsOf(mark: ArgumentMark): Mark | undefined {
    const target = 'ref' in mark.filler ? was.get(mark.filler.ref) : undefined
    if (format !== 'conll' || !labelled(was.get(mark.event)!.label)) return undefined
    return target?.kind === 'entity' ? labelled(target.label) : namedAfter(mark)
  }

  compareSets(before, after, count)
  for (const mark of before.marks) {
    const twin = labelled(mark.label) ?? (mark.kind === 'argument' ? remainsOf(mark) : undefined)
    if (!twin) {
      count(kindOf(mark, before), true)
      continue
    }
    count('provenance', twin.score !== mark.score || !isDeepStrictEqual(twin.origin, mark.origin))
    if (isNode(mark) && isNode(twin)) {
      compareSpans(mark.span, twin.span)
      count(
        'attributes',
        Object.entries(mark.attributes ?? {}).filter(([key, value]) => twin.attributes?.[key] !== value).length,
      )
    } else if (mark.kind === 'argument' && isNode(twin)) {
      count('argumentLinks', true)
      compareFillers(mark, twin.span, twin)
    } else if (mark.kind === 'argument' && twin.kind === 'argument') {
      count('moved', was.get(mark.event)!.label !== is.get(twin.event)!.label)
      compareFillers(mark, fillerSpan(twin, is), 'ref' in twin.filler ? is.get(twin.filler.ref) : undefined)
    } else if (mark.kind === 'relation' && twin.kind === 'relation')
      count(
        'relinked',
        (['from', 'to'] as const).some(end => was.get(mark[end])!.label !== is.get(twin[end])!.label),
      )
  }
  const names = new Set(before.marks.map(mark => nameOf(mark.label)))
  count('invented', after.marks.filter(mark => !names.has(nameOf(mark.label))).length)
  return counts
}
