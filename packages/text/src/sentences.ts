import { indexText, type TextRange } from '#core'

const CLOSERS = String.raw`[”’」』）)\]】》"']*`

/** Whatever may end a sentence. A Chinese title in 《》 is matched only to be passed over. */
const STOPS = new RegExp(
  String.raw`(?<title>《[^《》\n]{0,80}》)|(?<sure>[。｡！？।؟][。！？!?]*${CLOSERS})|(?<latin>[.!?]+)${CLOSERS}|[\n\r\u2028\u2029]\s*`,
  'gu',
)

/** Short forms that nearly always have more of their sentence after them. */
const LEADING_SHORT_FORMS = new Set(
  `Mr Mrs Ms Messrs Dr Prof Rev Hon Gen Col Maj Capt Cmdr Lt Sgt Cpl Adm Gov Sen Sens Rep Reps Pres Supt Det Mt Ft
  vs v cf approx e.g i.e`.split(/\s+/),
)

/** Short forms that may close a sentence too, as initials and the likes of "U.S." may. */
const SHORT_FORMS = new Set(
  `Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec St Ave Blvd Rd Hwy Rte Inc Corp Co Ltd Bros Dept Univ Jr Sr No Nos
  Fig Figs Eq Vol Art Sec pp etc al ft Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss
  Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo`.split(/\s+/),
)

const SENTENCE_OPENER =
  /^\s+["“]?(?:The|A|An|This|That|These|Those|It|He|She|They|We|There|But|However|In|On|At|After|When|If)\s/

/** How far to look on either side of a stop, in UTF-16 units. */
const CONTEXT = 24

function latinStopEnds(stop: string, before: string, after: string): boolean {
  const word = /[\p{sc=Latin}\d.]*$/u.exec(before)![0]
  if (/^\p{sc=Han}/u.test(after)) return stop !== '.' ? !stop.includes('.') : /\p{sc=Han}$/u.test(before)
  if (!/^\s+[^\s\p{Ll},;:)]/u.test(after)) return false
  if (stop !== '.') return true
  const numbersListItem = /(?:^|[\n:：。])\s*\d{1,2}$/.test(before)
  if (numbersListItem || LEADING_SHORT_FORMS.has(word)) return false
  const shortForm = SHORT_FORMS.has(word) || /^(?:\p{Lu}|(?:\p{L}{1,2}\.)+\p{L}{1,2})$/u.test(word)
  return !shortForm || SENTENCE_OPENER.test(after)
}

/** A line break ends a sentence, unless the line was only wrapped. */
function lineBreakEnds(gap: string, before: string, after: string): boolean {
  const blankLine = /\n.*\n|\r.*\r/s.test(gap)
  return blankLine || !(/^\p{Ll}/u.test(after) || /[,，、]\s*$/.test(before))
}

/** In order, without the white space around them. Every other character lies in exactly one. */
export function splitSentences(text: string): TextRange[] {
  const { fromUtf16 } = indexText(text)
  const sentences: TextRange[] = []
  let from = 0
  const closeAt = (to: number) => {
    const stretch = text.slice(from, to)
    const start = to - stretch.trimStart().length
    if (start < to) sentences.push({ start: fromUtf16(start), end: fromUtf16(from + stretch.trimEnd().length) })
    from = to
  }
  for (const { 0: stop, index, groups } of text.matchAll(STOPS)) {
    const { title, sure, latin } = groups!
    if (title) continue
    const to = index + stop.length
    const before = text.slice(Math.max(0, index - CONTEXT), index)
    const after = text.slice(to, to + CONTEXT)
    if (sure || (latin ? latinStopEnds(latin, before, after) : lineBreakEnds(stop, before, after))) closeAt(to)
  }
  closeAt(text.length)
  return sentences
}
