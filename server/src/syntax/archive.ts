import * as z from 'zod'
import { parseShape } from '#api'
import { brokenWord } from '#core'
import { LIMITS } from '#formats'
import { int, json, text } from '../archives/columns.ts'

const words = json(parseShape.refine(parse => brokenWord(parse, LIMITS.documentLength) < 0))

export const syntaxRows = { parses: z.object({ documentId: text, importId: text, textRevision: int, words }) }
