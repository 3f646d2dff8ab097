import type { DictionaryTrial } from '#api'
import { indexText } from '#core'
import { readWordList, sourceOf } from '#formats'
import { compileDictionaries, type Dictionary, longestMatches, phraseListsOf } from '#suggest'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { visibleDocuments } from '../documents/conditions.ts'
import { loadText } from '../documents/work.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { tidyDictionary } from './store.ts'

/** Enough to judge by, and little enough to follow someone's typing. */
const searched = { documents: 2000, characters: 150_000, ofEach: 20_000 }
const listed = { frequent: 40, lines: 30, linesOfEach: 2, context: 30 }

/** What a dictionary matches in the project's first documents. It reads nobody's annotations. */
export async function tryDictionary(db: Database, input: { projectId: string; dictionary: Dictionary }) {
  const find = compileDictionaries([tidyDictionary(input.dictionary)])
  const first = await visibleDocuments(db, await loadProject(db, input.projectId))
    .select('id')
    .orderBy('number')
    .limit(searched.documents)
    .execute()
  const trial: DictionaryTrial = { searched: 0, matchedDocuments: 0, matches: 0, frequent: [], lines: [] }
  const counts = new Map<string, number>()
  let characters = 0
  for (const row of first) {
    if (characters >= searched.characters) break
    const { text, slice } = indexText(fromJson((await loadText(db, row.id)).text).slice(0, searched.ofEach))
    const matches = longestMatches(find(text))
    characters += text.length
    trial.searched++
    trial.matches += matches.length
    if (matches.length > 0) trial.matchedDocuments++
    for (const [i, { start, end }] of matches.entries()) {
      const words = slice({ start, end })
      const isNew = !counts.has(words)
      counts.set(words, (counts.get(words) ?? 0) + 1)
      if (trial.lines.length >= listed.lines || (i >= listed.linesOfEach && !isNew)) continue
      const before = slice({ start: Math.max(0, start - listed.context), end: start })
      trial.lines.push({
        documentId: row.id,
        before,
        text: words,
        after: slice({ start: end, end: end + listed.context }),
      })
    }
  }
  const frequent = [...counts].sort((a, b) => b[1] - a[1]).slice(0, listed.frequent)
  return { ...trial, frequent: frequent.map(([text, count]) => ({ text, count })) }
}

export async function readDictionaryFile(
  db: Database,
  { projectId, name, bytes, encoding }: { projectId: string; name: string; bytes: Uint8Array; encoding?: string },
): Promise<Dictionary[]> {
  const schema = await loadSchema(db, await loadProject(db, projectId))
  return phraseListsOf(name, await readWordList(sourceOf(name, bytes), schema, encoding))
}
