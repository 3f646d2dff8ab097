import { Group, Text } from '@mantine/core'

export const Logo = ({ size = 26 }) => <img src="/icon.svg" alt="" width={size} height={size} />

export function Brand() {
  return (
    <Group gap={10} wrap="nowrap">
      <Logo />
      <Text span fw={650} fz="lg" lts={-0.2}>
        Spanloop
      </Text>
    </Group>
  )
}
