import { Alert, Anchor, Button, FileInput, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useState } from 'react'
import { limits, splitsAddress, uploadPredictions } from '#api'
import { connection } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useUnblinding } from '../export/use-unblinding.tsx'
import { useText as useTrainingText } from '../training/strings.ts'
import { Dialog, FormDialog } from '../ui/dialog.tsx'
import { ProblemText } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

export function SplitsLink({ experimentId }: { experimentId: string }) {
  const t = useText()
  const { blind, blocked, choice } = useUnblinding()
  const address = splitsAddress(useProjectId(), experimentId, blind)
  return (
    <>
      {choice}
      <Anchor
        href={blocked ? undefined : address}
        c={blocked ? 'dimmed' : undefined}
        download
        size="sm"
        w="fit-content"
      >
        {t('downloadSplits')}
      </Anchor>
    </>
  )
}

export function PredictionsDialog({ experimentId, onClose }: { experimentId: string; onClose(): void }) {
  const t = useText()
  const training = useTrainingText()
  const common = useCommonText()
  const projectId = useProjectId()
  const [name, setName] = useInputState('')
  const [file, setFile] = useState<File | null>(null)
  const upload = useAction(
    () => uploadPredictions(connection, { projectId, experimentId, name, file: file!.name }, file!),
    {
      inline: true,
      onSuccess: ({ notes }) => notes.length === 0 && onClose(),
    },
  )
  if (upload.data)
    return (
      <Dialog title={t('imported')} onClose={onClose}>
        {upload.data.notes.map(note => (
          <Alert key={note.code} color="yellow">
            <ProblemText problem={note} />
          </Alert>
        ))}
        <Button ml="auto" onClick={onClose}>
          {common('close')}
        </Button>
      </Dialog>
    )
  return (
    <FormDialog
      title={t('importPredictions')}
      size="lg"
      submit={t('importPredictions')}
      disabled={!file || !name.trim()}
      action={upload}
      onSubmit={upload.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('importText')}</Text>
      <SplitsLink experimentId={experimentId} />
      <TextInput label={t('systemName')} data-autofocus maxLength={limits.nameLength} value={name} onChange={setName} />
      <FileInput label={t('predictionsFile')} placeholder={training('chooseFile')} value={file} onChange={setFile} />
    </FormDialog>
  )
}
