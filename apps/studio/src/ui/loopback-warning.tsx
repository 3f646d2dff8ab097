import { Alert } from '@mantine/core'
import { IconInfoCircle } from '@tabler/icons-react'
import { useCommonText } from './strings.ts'

/** Goes beside anything that passes this page's address on to another computer. */
export function LoopbackWarning() {
  const common = useCommonText()
  if (!['localhost', '127.0.0.1', '[::1]'].includes(location.hostname)) return null
  return (
    <Alert color="yellow" role="note" icon={<IconInfoCircle size={18} />}>
      {common('loopback', { host: location.hostname })}
    </Alert>
  )
}
