import { Alert, Button, Group, NumberInput, Select, SimpleGrid } from '@mantine/core'
import { useState } from 'react'
import { limits } from '#api'
import { api } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useProjectUpdate } from '../api/use-project-update.ts'
import { Section } from '../ui/page.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useText } from './strings.ts'

const percents = [0, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100]
const headcounts = Array.from({ length: limits.annotatorsPerDocument }, (_, index) => String(index + 1))

function ShareSelect({
  value,
  onChange,
  ...props
}: {
  label: string
  description: string
  value: number
  onChange(share: number): void
}) {
  const percent = Math.round(100 * value)
  const options = [...new Set([...percents, percent])].sort((a, b) => a - b)
  return (
    <Select
      {...props}
      inputWrapperOrder={['label', 'input', 'description']}
      data={options.map(each => ({ value: String(each), label: `${each}%` }))}
      value={String(percent)}
      onChange={chosen => onChange(Number(chosen) / 100)}
    />
  )
}

export function Sharing({ people }: { people: number }) {
  const t = useText()
  const { project, update } = useProjectUpdate()
  const { annotatorsPerDocument: wanted, overlapShare, unassistedShare } = project.settings
  return (
    <Section title={t('sharing')} text={t('sharingText')}>
      <SimpleGrid cols={3}>
        <Select
          label={t('perDocument')}
          data={headcounts}
          value={String(wanted)}
          onChange={count => update({ settings: { annotatorsPerDocument: Number(count) } })}
        />
        {wanted > 1 && (
          <>
            <ShareSelect
              label={t('overlap')}
              description={t('overlapText')}
              value={overlapShare}
              onChange={overlapShare => update({ settings: { overlapShare } })}
            />
            <ShareSelect
              label={t('unassisted')}
              description={t('unassistedText')}
              value={unassistedShare}
              onChange={unassistedShare => update({ settings: { unassistedShare } })}
            />
          </>
        )}
      </SimpleGrid>
      {wanted > people && (
        <Alert color="yellow" role="note">
          {t('tooFew', { wanted, count: people })}
        </Alert>
      )}
    </Section>
  )
}

export function SecondPass() {
  const t = useText()
  const projectId = useProjectId()
  const [count, setCount] = useState<string | number>(30)
  const queue = useAction(() => api.queue.secondPass({ projectId, count: Number(count) }), {
    onSuccess: ({ documents }) => notifyDone(t('queued', { count: documents })),
  })
  return (
    <Section title={t('secondPass')} text={t('secondPassText')}>
      <Group align="flex-end" gap="xs">
        <NumberInput
          label={t('howMany')}
          w={180}
          min={1}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={count}
          onChange={setCount}
        />
        <Button variant="default" disabled={!Number(count)} loading={queue.isPending} onClick={() => queue.mutate()}>
          {t('queueThem')}
        </Button>
      </Group>
    </Section>
  )
}
