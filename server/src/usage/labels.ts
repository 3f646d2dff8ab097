import { sql } from 'kysely'
import type { LabelUsage } from '#api'
import { checkMark, currentSheet, indexMarks, isNode } from '#core'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'

const hasWork = sql<boolean>`exists (select 1 from sets where "documentId" = documents.id and revision > 0)`

export async function countLabels(db: Database, { projectId }: { projectId: string }): Promise<LabelUsage[]> {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const usage = new Map<string, LabelUsage>()
  function usageOf(label: string) {
    if (!usage.has(label)) usage.set(label, { label, marks: 0, documents: 0, unfit: 0 })
    return usage.get(label)!
  }

  for await (const document of scanDocuments(db, project, hasWork)) {
    const context = { schema, textLength: document.length }
    const used = new Set<string>()
    for (const set of document.sets) {
      const marks = currentSheet(schema, fromJson(set.marks))
      const index = indexMarks(marks)
      for (const mark of marks) {
        used.add(mark.label)
        usageOf(mark.label).marks++
        if (!isNode(mark) && checkMark(context, mark, index))
          usageOf(mark.kind === 'argument' ? index.get(mark.event)!.label : mark.label).unfit++
      }
    }
    for (const label of used) usageOf(label).documents++
  }
  return [...usage.values()]
}
