import { sql } from 'kysely'
import type { ConcordanceFilter, ConcordanceLine, MarkAddress } from '#api'
import { currentId, currentSheet, type IndexedText, indexText, type Span } from '#core'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { scanDocuments } from '../documents/scan.ts'
import { matchesQuery } from '../documents/search.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { loadRights, type Reader } from './rights.ts'
import { markUses, phrasePattern, phraseUses, rangesMatching } from './uses.ts'

type Request = ConcordanceFilter & { reader: Reader }

const contextLength = 70

/** Every use of the phrase (without one, every annotation), with whether the rest of the filter wants it. */
async function* findUses(db: Database, { projectId, phrase, label, unlabelled, reader }: Request) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const rights = await loadRights(db, project, reader)
  const pattern = phrase && phrasePattern(phrase)
  const wantedLabel = label && currentId(schema, label)
  const mayHold = phrase
    ? matchesQuery(project, `"${phrase.replace(/["“”]/g, ' ')}"`)
    : sql`exists (select 1 from sets where "documentId" = documents.id)`
  for await (const document of scanDocuments(db, project, sql`excluded = 0 and ${mayHold}`)) {
    const text = indexText(document.text)
    const sets = document.sets
      .filter(set => rights.sees(document, set.owner))
      .map(set => ({ owner: set.owner, marks: currentSheet(schema, fromJson(set.marks)) }))
    // A relation lies on its start, which is listed in its own right.
    const marks = markUses(sets).filter(({ mark }) => mark!.kind !== 'relation' || mark!.label === wantedLabel)
    for (const use of pattern ? phraseUses(marks, rangesMatching(text, pattern)) : marks) {
      const wanted = unlabelled ? !use.mark : !wantedLabel || use.mark?.label === wantedLabel
      yield { ...use, document, text, wanted, changeable: !!use.owner && rights.changes(document, use.owner) }
    }
  }
}

const shortened = (text: IndexedText, span: Span) =>
  span.end - span.start > 2 * contextLength
    ? `${text.slice({ start: span.start, end: span.start + 2 * contextLength })}…`
    : text.slice(span)

export async function searchConcordance(db: Database, request: Request & { offset: number; limit: number }) {
  const annotator = await loadAnnotators(db)
  const counts = new Map<string | null, number>()
  const items: ConcordanceLine[] = []
  let total = 0
  for await (const { document, text, span, mark, owner, linked, wanted, changeable } of findUses(db, request)) {
    const label = mark?.label ?? null
    counts.set(label, (counts.get(label) ?? 0) + 1)
    if (!wanted || total++ < request.offset || items.length === request.limit) continue
    items.push({
      documentId: document.id,
      documentNumber: document.number,
      before: text.slice({ start: Math.max(0, span.start - contextLength), end: span.start }),
      text: shortened(text, span),
      after: text.slice({ start: span.end, end: Math.min(text.length, span.end + contextLength) }),
      mark: mark
        ? {
            id: mark.id,
            label: mark.label,
            annotator: annotator(owner!),
            linked: linked ? shortened(text, linked) : null,
            changeable,
          }
        : null,
    })
  }
  const labels = [...counts].map(([label, count]) => ({ label, count })).sort((a, b) => b.count - a.count)
  return { total, items, labels }
}

export async function listChangeable(db: Database, request: Request) {
  const marks: MarkAddress[] = []
  for await (const { document, mark, owner, wanted, changeable } of findUses(db, request))
    if (wanted && changeable)
      marks.push({ documentId: document.id, owner: owner!, markId: mark!.id, label: mark!.label })
  return marks
}
