import { Switch } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { api, orpc } from '../api/client.ts'
import { useAction } from '../api/use-action.ts'

interface Props {
  setting: 'privateWebhooks' | 'privateLanguageModels'
  label: string
  text: string
}

/** The admin's switch that lets a feature reach the server's own network. */
export function PrivateAddresses({ setting, label, text }: Props) {
  const { data } = useQuery(orpc.settings.get.queryOptions())
  const save = useAction((allowed: boolean) => api.settings.update({ [setting]: allowed }))
  return (
    <Switch
      label={label}
      description={text}
      checked={save.isPending ? save.variables : !!data?.[setting]}
      onChange={event => save.mutate(event.target.checked)}
    />
  )
}
