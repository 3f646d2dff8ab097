/** What a user can name where a file's encoding was not recognised. */
export const encodings = [
  'UTF-8',
  'GB18030',
  'Big5',
  'UTF-16LE',
  'UTF-16BE',
  'Windows-1252',
  'Windows-1251',
  'Shift_JIS',
  'EUC-KR',
]
