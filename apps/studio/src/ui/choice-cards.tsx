import { Group, Radio, SimpleGrid, Text } from '@mantine/core'
import type { ReactNode } from 'react'

interface Props<Value> {
  label: string
  value: Value
  onChange(value: NoInfer<Value>): void
  choices: readonly { value: Value; title: string; text?: ReactNode }[]
  columns?: number
}

/** One of a few options, each with room to explain itself. */
export function ChoiceCards<Value extends string>({ label, value, onChange, choices, columns = 1 }: Props<Value>) {
  return (
    <Radio.Group label={label} value={value} onChange={chosen => onChange(chosen as Value)}>
      <SimpleGrid cols={columns} spacing="xs" verticalSpacing="xs" mt={4}>
        {choices.map(choice => (
          <Radio.Card key={choice.value} value={choice.value} px="sm" py={10} display="flex">
            <Group wrap="nowrap" align="flex-start" gap="sm">
              <Radio.Indicator size="xs" mt={2} />
              <div>
                <Text size="sm" fw={550}>
                  {choice.title}
                </Text>
                {choice.text && (
                  <Text size="xs" c="dimmed">
                    {choice.text}
                  </Text>
                )}
              </div>
            </Group>
          </Radio.Card>
        ))}
      </SimpleGrid>
    </Radio.Group>
  )
}
