import type { PaperName } from '#suggest'
import { cerminer } from './cerminer.ts'
import { cwefGcn } from './cwef-gcn.ts'
import { etenQa } from './eten-qa.ts'
import type { Paper } from './paper.ts'
import { sagcnRs } from './sagcn-rs.ts'
import { sskem } from './sskem.ts'

export type { PaperModel } from './paper.ts'

export const papers: Record<PaperName, Paper> = {
  'cwef-gcn': cwefGcn,
  'eten-qa': etenQa,
  'sagcn-rs': sagcnRs,
  sskem,
  cerminer,
}
