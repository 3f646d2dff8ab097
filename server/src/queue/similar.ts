/** "More like this": the unlabelled documents whose wording is nearest to one document's. */
import { NearDuplicates, poolEntryOf, resemblanceTo, signatureOf } from '#learning'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { hasFreePlace } from '../documents/conditions.ts'
import { loadText } from '../documents/work.ts'
import { loadProject } from '../projects/store.ts'
import { unlabelledDocuments } from './ranking.ts'

/** From this many texts it is judged which terms are common. */
const sampled = 1000
const shortlist = 100
/** Below this, two texts share only what any two do. */
const leastResemblance = 0.03

/** A task: gives ids, the most alike first, without near-duplicates of the document or of each other. */
export async function findSimilar(db: Database, asked: { projectId: string; documentId: string; now: number }) {
  const opening = (id: string, text: Awaited<ReturnType<typeof loadText>>['text']) =>
    poolEntryOf({ id, text: fromJson(text) }).text
  const model = opening(asked.documentId, (await loadText(db, asked.documentId)).text)
  const texts = unlabelledDocuments(db, await loadProject(db, asked.projectId))
    .where(hasFreePlace(asked.now))
    .innerJoin('texts', 'texts.documentId', 'documents.id')
    .select(['id', 'text'])
  const sample = await texts.orderBy('orderDraw').limit(sampled).execute()
  const resemblance = resemblanceTo(
    model,
    sample.map(({ id, text }) => opening(id, text)),
  )

  const seen = new NearDuplicates<true>()
  seen.add(signatureOf(model), true)
  const best: { id: string; score: number }[] = []
  for await (const row of texts.stream()) {
    const text = opening(row.id, row.text)
    const score = resemblance(text)
    if (score <= (best[shortlist - 1]?.score ?? leastResemblance)) continue
    const signature = signatureOf(text)
    if (seen.find(signature).length > 0) continue
    seen.add(signature, true)
    best.splice(best.findLastIndex(each => each.score >= score) + 1, 0, { id: row.id, score })
    best.splice(shortlist)
  }
  return best.map(({ id }) => id)
}
