/** Each fold keeps a text's length in UTF-16 units, so that a match in the folded text has the original's offsets. */

const narrow = (wide: string) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0)

/** Full-width letters and digits become ASCII. */
export const foldWidth = (text: string) => text.replace(/[０-９Ａ-Ｚａ-ｚ]/g, narrow)

/** So do full-width punctuation, curly apostrophes and every kind of white space. */
export const foldForms = (text: string) =>
  text
    .replace(/[！-～]/g, narrow)
    .replace(/[‘’]/g, "'")
    .replace(/[^\S ]/g, ' ')

export const foldCase = (text: string) =>
  foldForms(text).replace(/\p{Lu}|ς/gu, letter => {
    const small = letter === 'ς' ? 'σ' : letter.toLowerCase()
    return small.length === letter.length ? small : letter
  })

/** Every digit becomes 0, so that "3人" stands for "5人" too. */
export const foldDigits = (text: string) => foldForms(text).replace(/[1-9]/g, '0')
