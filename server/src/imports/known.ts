import { NearDuplicates, type Split } from '#learning'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { visibleDocuments } from '../documents/conditions.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { sha256 } from '../secrets.ts'

export interface KnownDocument {
  readonly id: string
  /** It comes from the import in progress. */
  readonly isNew: boolean
  /** Its text was corrected after it was imported, so offsets in the old text no longer fit. */
  readonly outdated?: boolean
}

/** Going through JSON keeps apart texts that differ only in broken surrogates. */
export const digestOf = (text: string) => sha256(JSON.stringify(text)).slice(0, 32)

/**
 * Recognises the documents that a project has. A line is the same document if it has the same text and the same id,
 * or the same text where one of the two has no id.
 */
export class KnownDocuments {
  readonly nearDuplicates = new NearDuplicates<Split>()
  private readonly byTextAndId = new Map<string, KnownDocument>()
  private readonly byText = new Map<string, KnownDocument>()
  private readonly withoutId = new Map<string, KnownDocument>()
  /** The names in use, each with the last number that was put after it to make another. */
  private readonly names = new Map<string, number>()

  static async load(db: Database, project: ProjectRecord) {
    const known = new KnownDocuments()
    const documents = visibleDocuments(db, project)
      .innerJoin('texts', 'texts.documentId', 'documents.id')
      .select(['id', 'name', 'givenId'])
      .orderBy('number')
    for (const row of await documents.select('text').where('textRevision', '>', 0).execute())
      known.add({ id: row.id, isNew: false }, digestOf(fromJson(row.text)), row.name, row.givenId)
    for (const row of await documents.select(['digest', 'signature', 'split', 'textRevision']).execute()) {
      known.add({ id: row.id, isNew: false, outdated: row.textRevision > 0 }, row.digest, row.name, row.givenId)
      known.nearDuplicates.add(fromJson(row.signature), row.split)
    }
    return known
  }

  add(document: KnownDocument, digest: string, name: string, givenId: string | null) {
    const keep = (map: Map<string, KnownDocument>, key: string) => map.has(key) || map.set(key, document)
    this.names.set(name, 1)
    keep(this.byText, digest)
    keep(this.byTextAndId, digest + name)
    if (givenId === null) keep(this.withoutId, digest)
    else keep(this.byTextAndId, digest + givenId)
  }

  find(digest: string, id: string | undefined): KnownDocument | undefined {
    if (id === undefined) return this.byText.get(digest)
    const document = this.byTextAndId.get(digest + id) ?? this.withoutId.get(digest)
    if (document && document === this.withoutId.get(digest)) {
      this.withoutId.delete(digest)
      this.byTextAndId.set(digest + id, document)
    }
    return document
  }

  /** `wish`, unless another document has that name. Files from different sources often reuse ids. */
  freeName(wish: string): string {
    let name = wish
    while (this.names.has(name)) {
      const suffix = this.names.get(wish)! + 1
      this.names.set(wish, suffix)
      name = `${wish}~${suffix}`
    }
    return name
  }
}
