import { Button, Text } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { useText } from './strings.ts'

/** Without an address, it is disabled. */
export function DownloadButton({ address, variant }: { address: string | undefined; variant?: string }) {
  const shared = { variant, leftSection: <IconDownload size={16} />, children: useText()('download') }
  return address ? <Button component="a" href={address} download {...shared} /> : <Button disabled {...shared} />
}

/** Shown while the server writes an export. After that, the browser's own download takes over. */
export function Preparing() {
  const t = useText()
  const format = useFormat()
  const input = { projectId: useProjectId() }
  const bytes = useQuery(orpc.exports.progress.queryOptions({ input, refetchInterval: 1000 })).data?.bytes
  const cancel = useAction(() => api.exports.cancel(input))
  if (typeof bytes !== 'number') return null
  return (
    <>
      <Text size="sm">{t('preparing', { size: format.bytes(bytes) })}</Text>
      <Button variant="default" onClick={() => cancel.mutate()}>
        {t('cancel')}
      </Button>
    </>
  )
}
