import { Button, Checkbox, FileInput, SegmentedControl, Select, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type Adoption, limits, uploadCheckpoint } from '#api'
import { api, connection, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { Dialog, FormDialog } from '../ui/dialog.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'
import { KeepLearning } from './use-dialog.tsx'

function Outcome({ added, unmatched, onClose }: Adoption & { onClose(): void }) {
  const t = useText()
  const format = useFormat()
  return (
    <Dialog title={t('adopted')} onClose={onClose}>
      {added.length > 0 && <Text size="sm">{t('addedLabels', { labels: format.list(added) })}</Text>}
      {unmatched.length > 0 && <Text size="sm">{t('unmatchedLabels', { labels: format.list(unmatched) })}</Text>}
      {added.length + unmatched.length === 0 && <Text size="sm">{t('allMatched')}</Text>}
      <Button ml="auto" onClick={onClose}>
        {useCommonText()('close')}
      </Button>
    </Dialog>
  )
}

/** Starts the project from a checkpoint file, or from the checkpoint of another project that the user manages. */
export function AdoptionDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const { data: projects = [] } = useQuery(orpc.projects.list.queryOptions())
  const others = projects.filter(({ id, role }) => id !== projectId && role === 'manager')
  const [source, setSource] = useState<'file' | 'project'>('file')
  const [file, setFile] = useState<File | null>(null)
  const [fromProjectId, setFromProjectId] = useState<string | null>(null)
  const [addLabels, setAddLabels] = useState(useSchema().labels.length === 0)
  const [autoTrain, setAutoTrain] = useState(true)
  const options = { projectId, addLabels, autoTrain }
  const adopt = useAction(
    () =>
      source === 'file'
        ? uploadCheckpoint(connection, { ...options, name: file!.name.slice(0, limits.nameLength) }, file!)
        : api.training.copy({ ...options, fromProjectId: fromProjectId! }),
    { inline: true },
  )
  if (adopt.data) return <Outcome {...adopt.data} onClose={onClose} />
  return (
    <FormDialog
      title={t('adopt')}
      size="lg"
      submit={t('use')}
      disabled={!(source === 'file' ? file : fromProjectId)}
      action={adopt}
      onSubmit={adopt.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('adoptText')}</Text>
      {others.length > 0 && (
        <SegmentedControl
          value={source}
          onChange={setSource}
          data={[
            { value: 'file', label: t('fromFile') },
            { value: 'project', label: t('fromProject') },
          ]}
        />
      )}
      {source === 'file' ? (
        <FileInput label={t('modelFile')} placeholder={t('chooseFile')} accept=".zip" value={file} onChange={setFile} />
      ) : (
        <Select
          label={t('project')}
          searchable
          data={others.map(({ id, name }) => ({ value: id, label: name }))}
          value={fromProjectId}
          onChange={setFromProjectId}
        />
      )}
      <Checkbox
        label={t('addLabels')}
        checked={addLabels}
        onChange={event => setAddLabels(event.currentTarget.checked)}
      />
      <KeepLearning value={autoTrain} onChange={setAutoTrain} />
    </FormDialog>
  )
}
