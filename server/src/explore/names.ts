export const onOneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim()

/** Equal for words that differ only in case, width or spacing. */
export const wordsKey = (text: string) => onOneLine(text.normalize('NFKC')).toLowerCase()
