import { Option } from 'commander'
import { emptySchema, type Schema } from '#core'
import { readWordList, sourcesAt } from '#formats'
import type { Dictionary } from '#suggest'

/** Gives the flag `dictionary`, a list of paths. */
export const dictionaryOption = () =>
  new Option('--dictionary <path>', 'a word list as text, CSV or XLSX, or a folder of them; may be repeated').argParser(
    (path, earlier: readonly string[] = []) => [...earlier, path],
  )

/** A list is tied to the label of `schema` that its file, its sheet or a column names. */
export async function readDictionaries(
  paths: readonly string[] = [],
  schema: Schema = emptySchema,
  encoding?: string,
): Promise<Dictionary[]> {
  const { checkDictionarySizes, dictionarySize, phraseListsOf } = await import('#suggest')
  const dictionaries: Dictionary[] = []
  for (const source of await sourcesAt(paths)) {
    dictionaries.push(...phraseListsOf(source.name, await readWordList(source, schema, encoding)))
    checkDictionarySizes(dictionaries.map(dictionarySize))
  }
  return dictionaries
}
