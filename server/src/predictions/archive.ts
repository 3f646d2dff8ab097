import * as z from 'zod'
import { disputeFinding, sheetShape } from '#api'
import { flag, int, json, real, text } from '../archives/columns.ts'

export const predictionsRows = {
  predictions: z.object({ documentId: text, textRevision: int, model: int, marks: json(sheetShape) }),
  disputes: z.object({
    documentId: text,
    key: text,
    projectId: text,
    textRevision: int,
    doubt: real,
    confirmed: flag,
    finding: json(disputeFinding),
  }),
  aliases: z.object({ id: text, projectId: text, name: json(text), aliases: json(z.array(text)) }),
}
