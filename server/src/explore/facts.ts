/** What a document's marks state, in names with the aliases merged. Counts, the graph and evidence all read these. */
import type { ExploreScope, Subject, Term } from '#api'
import { currentId, indexMarks, indexText, isNode, isSymmetric, type Mark, type NodeMark, type Schema } from '#core'
import type { Database } from '../database/tables.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { quoteOf } from '../predictions/quotes.ts'
import { loadNaming } from './aliases.ts'
import { openCollection } from './collection.ts'
import type { Viewed } from './viewed.ts'

/** An entity or an event, or else a link from one to something. */
export interface Fact {
  readonly mark: Mark
  readonly from: Term
  readonly to?: Term
}

export async function openFacts(db: Database, scope: Viewed<ExploreScope>) {
  const { schema, labelled } = await openCollection(db, scope)
  const nameOf = await loadNaming(db, scope.projectId)
  async function* documents() {
    for await (const document of labelled()) {
      const [text, index] = [indexText(document.text), indexMarks(document.marks)]
      const terms = new Map<string, Term>(
        document.marks
          .filter(isNode)
          .map(({ id, label, span }: NodeMark) => [id, { label, name: nameOf(text.slice(span)) }]),
      )
      const facts = document.marks.flatMap((mark): Fact | [] => {
        if (mark.kind === 'class') return []
        if (isNode(mark)) return { mark, from: terms.get(mark.id)! }
        if (mark.kind === 'relation') return { mark, from: terms.get(mark.from)!, to: terms.get(mark.to)! }
        const { filler } = mark
        const to = 'ref' in filler ? terms.get(filler.ref)! : { label: null, name: nameOf(text.slice(filler.span)) }
        return { mark, from: terms.get(mark.event)!, to }
      })
      yield { document, text, index, facts }
    }
  }
  return { schema, nameOf, documents }
}

function matcherFor(schema: Schema, nameOf: (words: string) => string, subject: Subject): (fact: Fact) => boolean {
  function matcher({ label, name }: Partial<Term> = {}) {
    const [wantedLabel, wantedName] = [
      label && currentId(schema, label),
      typeof name === 'string' ? nameOf(name) : null,
    ]
    return (term: Term) =>
      (wantedLabel === undefined || term.label === wantedLabel) && (wantedName === null || term.name === wantedName)
  }
  if ('node' in subject) {
    const matches = matcher(subject.node)
    // A filler that is no entity is there only as an argument.
    return ({ from, to }) => (to ? to.label === null && matches(to) : matches(from))
  }
  const [link, isFrom, isTo] = [currentId(schema, subject.link), matcher(subject.from), matcher(subject.to)]
  const eitherWay = isSymmetric(schema, link)
  return ({ mark, from, to }) =>
    mark.label === link && !!to && ((isFrom(from) && isTo(to)) || (eitherWay && isFrom(to) && isTo(from)))
}

export async function findEvidence(
  db: Database,
  request: Viewed<ExploreScope & { subject: Subject; offset: number; limit: number }>,
) {
  const { schema, nameOf, documents } = await openFacts(db, request)
  const annotator = await loadAnnotators(db)
  const matches = matcherFor(schema, nameOf, request.subject)
  const items = []
  let total = 0
  for await (const { document, text, index, facts } of documents())
    for (const { mark } of facts.filter(matches))
      if (total++ >= request.offset && items.length < request.limit)
        items.push({
          ...quoteOf(document, text, mark, index),
          annotator: document.owner === null ? null : annotator(document.owner),
        })
  return { total, items }
}
