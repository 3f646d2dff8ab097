import { Alert, Text } from '@mantine/core'
import { useState } from 'react'
import { limits, type MarkAddress } from '#api'
import { findLabel } from '#core'
import { describe, type Problem } from '#messages'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { useAction } from '../api/use-action.ts'
import { currentLanguage } from '../i18n/language.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { LabelSelect, labelKinds } from '../ui/label-select.tsx'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

type Relabelling = MarkAddress & { to: string }

/** Says what was done, with a way to undo it, even if it was cut short. */
async function relabelAll(projectId: string, all: readonly Relabelling[], onProgress?: (done: number) => void) {
  const changed: Relabelling[] = []
  const refusals: Problem[] = []
  try {
    for (let start = 0; start < all.length; start += limits.changesPerRequest) {
      const marks = all.slice(start, start + limits.changesPerRequest)
      for (const [place, refusal] of (await api.concordance.relabel({ projectId, marks })).entries())
        if (refusal) refusals.push(refusal)
        else changed.push(marks[place]!)
      onProgress?.(start + marks.length)
    }
  } finally {
    const t = useText.now()
    const left = refusals[0]
      ? t('refused', { count: refusals.length, reason: describe(refusals[0], currentLanguage()) })
      : ''
    const inverse = changed.toReversed().map(mark => ({ ...mark, label: mark.to, to: mark.label }))
    const undo = () => relabelAll(projectId, inverse).then(() => queryClient.invalidateQueries(), notifyProblem)
    notifyDone(`${t('relabelled', { count: changed.length })} ${left}`, changed.length > 0 ? undo : undefined)
  }
}

export function RelabelDialog({ marks, onDone, onClose }: { marks: MarkAddress[]; onDone(): void; onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const schema = useSchema()
  const [to, setTo] = useState<string | null>(null)
  const [done, setDone] = useState(0)
  const kindOf = (label: string) => findLabel(schema, label)?.kind
  const kinds = labelKinds.filter(kind => marks.some(mark => kindOf(mark.label) === kind))
  const wanted = to
    ? marks.filter(({ label }) => label !== to && kindOf(label) === kindOf(to)).map(mark => ({ ...mark, to }))
    : []
  const relabel = useAction(() => relabelAll(projectId, wanted, setDone), { inline: true, onSuccess: onDone })
  return (
    <FormDialog
      title={common('annotations', { count: to ? wanted.length : marks.length })}
      submit={t('relabel')}
      disabled={wanted.length === 0}
      action={relabel}
      onSubmit={relabel.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('relabelText')}</Text>
      {kinds.length !== 1 && <Alert color="yellow">{t(kinds.length > 1 ? 'mixedKinds' : 'nothingToChange')}</Alert>}
      <LabelSelect label={t('newLabel')} schema={schema} kinds={kinds} value={to} onChange={setTo} />
      {relabel.isPending && <ProgressLine label={t('relabel')} done={done} total={wanted.length} />}
    </FormDialog>
  )
}
