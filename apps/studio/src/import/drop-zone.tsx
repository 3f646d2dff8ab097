import { Button, Paper } from '@mantine/core'
import { IconFolder, IconUpload } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type FileWithPath, fromEvent } from 'file-selector'
import { type DragEvent, type SyntheticEvent, useRef, useState } from 'react'
import { orpc } from '../api/client.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { notifyProblem } from '../ui/problems.tsx'
import { useFormatNames } from './format-names.ts'
import { useText } from './strings.ts'
import type { Upload } from './upload.ts'

/** A folder's hidden files are not even uploaded, since they can be large. */
async function uploadsOf(event: Event): Promise<Upload[]> {
  const files = (await fromEvent(event)) as FileWithPath[]
  return files
    .map(file => ({ file, name: (file.path ?? file.name).replace(/^\.?\//, '') }))
    .filter(({ name }) => !/(^|\/)(\.|__MACOSX\/)/.test(name))
}

export function DropZone({ onFiles }: { onFiles(uploads: Upload[]): void }) {
  const t = useText()
  const format = useFormat()
  const named = useFormatNames()
  const { data: catalogue } = useQuery(orpc.settings.catalogue.queryOptions())
  const files = useRef<HTMLInputElement>(null)
  const folder = useRef<HTMLInputElement>(null)
  const [over, setOver] = useState(false)

  async function take(event: SyntheticEvent) {
    event.preventDefault()
    setOver(false)
    await uploadsOf(event.nativeEvent).then(onFiles, notifyProblem)
    // Otherwise choosing the same file again would go unnoticed.
    for (const input of [files, folder]) if (input.current) input.current.value = ''
  }
  function hover(event: DragEvent) {
    event.preventDefault()
    setOver(true)
  }

  const formats = format.list(
    catalogue?.importFormats.filter(code => code !== 'uie').map(code => named(code).name) ?? [],
  )
  return (
    <Paper
      bd={`1.5px dashed var(${over ? '--mantine-primary-color-filled' : '--mantine-color-default-border'})`}
      bg={over ? 'var(--mantine-primary-color-light)' : undefined}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={take}
    >
      <EmptyState icon={IconUpload} title={t('drop')} text={catalogue ? t('accepted', { formats }) : ''}>
        <Button onClick={() => files.current?.click()}>{t('chooseFiles')}</Button>
        <Button variant="default" leftSection={<IconFolder size={16} />} onClick={() => folder.current?.click()}>
          {t('chooseFolder')}
        </Button>
      </EmptyState>
      <input ref={files} type="file" multiple hidden onChange={take} />
      <input ref={folder} type="file" hidden onChange={take} {...{ webkitdirectory: '' }} />
    </Paper>
  )
}
