import { Button } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { useState } from 'react'
import { checkpointAddress, type Run } from '#api'
import { api } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useText } from './strings.ts'
import { UseDialog } from './use-dialog.tsx'

export function DownloadCheckpoint({ runId }: { runId: string }) {
  const href = checkpointAddress(useProjectId(), runId)
  return (
    <Button component="a" href={href} download size="xs" variant="default" leftSection={<IconDownload size={14} />}>
      {useText()('downloadModel')}
    </Button>
  )
}

export function UseCheckpoint({ run }: { run: Run }) {
  const t = useText()
  const projectId = useProjectId()
  const [asking, setAsking] = useState(false)
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setAsking(true)}>
        {t('use')}
      </Button>
      {asking && (
        <UseDialog
          name={t('run', { number: run.number })}
          text={t('useText')}
          onUse={autoTrain => api.training.use({ projectId, runId: run.id, autoTrain })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
