import { Anchor, Group } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Quote } from '#api'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { Dialog } from '../ui/dialog.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded } from '../ui/page.tsx'
import { SheetView } from '../ui/sheet-view.tsx'
import { useText } from './strings.ts'

function PredictionDialog({ quote, onClose }: { quote: Quote; onClose(): void }) {
  const t = useText()
  const schema = useSchema()
  const projectId = useProjectId()
  const { documentId, documentNumber: number, markId } = quote
  const prediction = useQuery(orpc.predictions.get.queryOptions({ input: { projectId, documentId }, gcTime: 0 }))
  const title = t('document', { number })
  return (
    <Dialog title={title} size={1040} onClose={onClose}>
      <Loaded query={prediction}>
        {sheet => <SheetView name={title} schema={schema} focus={markId} height="calc(90dvh - 190px)" {...sheet} />}
      </Loaded>
      <Group justify="flex-end">
        <ButtonLink
          to="/projects/$projectId/label"
          params={{ projectId }}
          search={{ document: documentId }}
          variant="default"
        >
          {t('labelMyself')}
        </ButtonLink>
      </Group>
    </Dialog>
  )
}

/** A document's number, which opens it with all that the model found in it. */
export function PredictionLink({ quote }: { quote: Quote }) {
  const [opened, setOpened] = useState(false)
  const number = quote.documentNumber
  return (
    <>
      <Anchor component="button" inherit aria-label={useText()('open', { number })} onClick={() => setOpened(true)}>
        {number}
      </Anchor>
      {opened && <PredictionDialog quote={quote} onClose={() => setOpened(false)} />}
    </>
  )
}
