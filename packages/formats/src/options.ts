/** The formats of other annotation tools and of published corpora, which are both read and written. */
const LABELLED = ['doccano', 'uie', 'label-studio', 'brat', 'duee', 'duie', 'conll', 'dygie', 'textee'] as const

export const READ_FORMATS = [
  'jsonl',
  'text',
  'csv',
  'xlsx',
  'docx',
  'pdf',
  'html',
  ...LABELLED,
  'cec',
  'conllu',
] as const
export type ReadFormat = (typeof READ_FORMATS)[number]

export const WRITE_FORMATS = ['jsonl', ...LABELLED, 'csv', 'xlsx'] as const
export type WriteFormat = (typeof WRITE_FORMATS)[number]

export const TEXT_SPLITS = ['file', 'paragraph', 'line'] as const
export type TextSplit = (typeof TEXT_SPLITS)[number]

export const OFFSET_UNITS = ['code-points', 'utf-16', 'graphemes'] as const
export type OffsetUnit = (typeof OFFSET_UNITS)[number]

/** Whatever is left out is recognised from each file. */
export interface ReadOptions {
  readonly format?: ReadFormat
  readonly encoding?: string
  /** What one document of a plain text file is. The default is the whole file. */
  readonly split?: TextSplit
  /** What the offsets count, in formats that do not say. */
  readonly offsets?: OffsetUnit
  /** The column or JSON key that holds the text. */
  readonly textColumn?: string
  /** What a doccano or brat document without annotations means. The default is unlabelled in doccano, finished in brat. */
  readonly empty?: 'unlabelled' | 'finished'
  /** For formats that can only imitate events: the span labels that mark triggers. A `*` stands for the event type. */
  readonly triggers?: readonly string[]
  /** Whether an argument's role is the type of its relation to the trigger (the default) or its own span label. */
  readonly roles?: 'relations' | 'labels'
}

/** Input past these is refused. */
export const LIMITS = {
  /** Any file, in bytes. Formats that have a document on each line are streamed. */
  fileBytes: 2 ** 31,
  /** A file that must be read whole, or one line or item of a streamed file, in bytes. */
  pieceBytes: 2 ** 26,
  /** A zip, XLSX, DOCX or PDF file, in bytes. What it unpacks to may not exceed `fileBytes`. */
  archiveBytes: 2 ** 28,
  /** A saved web page, in bytes. */
  pageBytes: 2 ** 24,
  /** The time that one PDF may take. */
  pdfSeconds: 60,
  /** The memory that one PDF may take beyond its own size, in bytes. */
  pdfMemoryBytes: 2 ** 29,
  /** The files in a zip. */
  archiveFiles: 200_000,
  /** One document's text, in code points. */
  documentLength: 1_000_000,
} as const
