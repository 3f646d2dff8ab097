import { sql } from 'kysely'
import { NearDuplicates, type Split } from '#learning'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { pagesOf } from '../documents/scan.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { sha256 } from '../secrets.ts'
import { CompactMap } from './compact-map.ts'

/** Going through JSON keeps apart texts that differ only in broken surrogates. */
export const digestOf = (text: string) => sha256(JSON.stringify(text)).slice(0, 32)

/**
 * Recognises the documents that a project has, by their numbers. A line is the same document if it has the same text
 * and the same id, or the same text where one of the two has no id.
 */
export class KnownDocuments {
  readonly nearDuplicates = new NearDuplicates<Split>()
  /** The first document with each text: its number doubled, plus one while it has no id. */
  private readonly byText = new CompactMap()
  private readonly byTextAndId = new CompactMap()
  /** The names in use, each with the last number that was put after it to make another. */
  private readonly names = new CompactMap()

  static async load(db: Database, project: ProjectRecord) {
    const known = new KnownDocuments()
    for await (const { page } of pagesOf(db, project, sql`true`)) {
      const rows = await page
        .innerJoin('texts', 'texts.documentId', 'documents.id')
        .select(['number', 'name', 'givenId', 'digest', 'signature', 'split'])
        .select(eb => eb.case().when('textRevision', '>', 0).then(eb.ref('text')).end().as('corrected'))
        .execute()
      for (const { number, name, givenId, digest, signature, split, corrected } of rows) {
        known.add(number, digest, name, givenId)
        if (corrected) known.add(number, digestOf(fromJson(corrected)), name, givenId)
        known.nearDuplicates.add(Buffer.from(signature, 'base64'), split)
      }
    }
    return known
  }

  add(number: number, digest: string, name: string, givenId: string | null) {
    this.names.set(name, 1)
    if (!this.byText.get(digest)) this.byText.set(digest, number * 2 + Number(givenId === null))
    if (givenId === null) return
    this.byTextAndId.set(digest + givenId, number)
    if (name !== givenId) this.byTextAndId.set(digest + name, number)
  }

  find(digest: string, id: string | undefined): number | undefined {
    const first = this.byText.get(digest)
    if (!first || id === undefined) return first && first >> 1
    const same = this.byTextAndId.get(digest + id)
    if (same || first % 2 === 0) return same
    this.byText.set(digest, first - 1)
    this.byTextAndId.set(digest + id, first >> 1)
    return first >> 1
  }

  /** `wish`, unless another document has that name. Files from different sources often reuse ids. */
  freeName(wish: string): string {
    let name = wish
    while (this.names.get(name)) {
      const suffix = this.names.get(wish)! + 1
      this.names.set(wish, suffix)
      name = `${wish}~${suffix}`
    }
    return name
  }
}
