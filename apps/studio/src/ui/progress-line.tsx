import { Group, Progress, Text } from '@mantine/core'

interface Props {
  label: string
  /** Without a total, the bar only shows that something is going on. */
  done?: number
  total?: number
  /** Words how far it is. A percentage if absent. */
  figure?: string
}

export function ProgressLine({ label, done = 0, total, figure }: Props) {
  const percent = total ? Math.floor((100 * done) / total) : 100
  return (
    <div>
      <Group justify="space-between" mb={6}>
        <Text size="sm">{label}</Text>
        <Text size="sm" c="dimmed">
          {figure ?? (total ? `${percent}%` : '')}
        </Text>
      </Group>
      <Progress value={percent} animated={!total} aria-label={label} />
    </div>
  )
}
