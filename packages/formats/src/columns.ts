/** What people call the column or the key that holds the text, the likeliest first. */
const TEXT_NAMES = ['text', '文本', '正文', 'content', '内容', 'body', 'sentence', '句子', 'narrative', 'data']

/** Names match whatever their letter case and the space around them. */
export const foldName = (name: string) => name.normalize('NFKC').trim().toLowerCase()

export const findName = (names: readonly string[], wanted: string) =>
  names.includes(wanted) ? wanted : names.find(name => foldName(name) === foldName(wanted))

/** The one of `names` that the user chose for the text, or else that has a usual name for it. */
export function findTextName(names: readonly string[], chosen: string | undefined): string | undefined {
  if (chosen !== undefined) return findName(names, chosen)
  return TEXT_NAMES.map(wanted => findName(names, wanted)).find(name => name !== undefined)
}
