type PinyinMatch = (name: string, query: string) => number[] | null

let matchesPinyin: PinyinMatch | undefined

export const hasChinese = (text: string) => /\p{sc=Han}/u.test(text)

/** Lets `rankByName` find Chinese names by their pinyin. The dictionary is large, so it is loaded only where needed. */
export async function loadPinyin(): Promise<void> {
  const { match } = await import('pinyin-pro')
  // An input method shows unfinished pinyin with apostrophes between the syllables.
  matchesPinyin = (name, query) => match(name, query.replaceAll("'", ''), { continuous: true, v: true })
}

const fold = (text: string) => text.normalize('NFKC').toLowerCase()

const initialsOf = (name: string) => fold(name.match(/(?<!\p{L})\p{L}|(?<=\p{Ll})\p{Lu}/gu)?.join('') ?? '')

function rankOf(name: string, other: string, query: string): number {
  const folded = fold(name)
  const pinyin = hasChinese(name) ? matchesPinyin?.(name, query) : undefined
  return [
    folded === query,
    folded.startsWith(query),
    pinyin?.[0] === 0,
    folded.includes(query),
    !!pinyin,
    initialsOf(name).startsWith(query),
    fold(other).includes(query),
  ].indexOf(true)
}

/** The items that a query finds, the best first: by name, pinyin or its initials, initials, then the other words. */
export function rankByName<Item>(
  items: readonly Item[],
  query: string,
  wordsOf: (item: Item) => readonly [name: string, other?: string],
): readonly Item[] {
  if (!query) return items
  return items
    .map(item => {
      const [name, other = ''] = wordsOf(item)
      return { item, rank: rankOf(name, other, fold(query)) }
    })
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
