import { Group, Tabs } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { MarkId } from '#core'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { Dialog } from '../ui/dialog.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded } from '../ui/page.tsx'
import { SheetView } from '../ui/sheet-view.tsx'
import { useText } from './strings.ts'

/** Whose work on which document to show first. */
export interface Shown {
  readonly documentId: string
  readonly number: number
  readonly owner?: string
  readonly mark?: MarkId
}

/** Lets a reviewer read what each person made of a document. The editor shows only one's own work, or the gold. */
export default function WorkDialog({
  shown: { documentId, number, owner, mark },
  onClose,
}: {
  shown: Shown
  onClose(): void
}) {
  const t = useText()
  const schema = useSchema()
  const projectId = useProjectId()
  const me = useUser().id
  const work = useQuery({
    queryKey: ['work', documentId],
    queryFn: () =>
      Promise.all([api.documents.open({ projectId, documentId }), api.documents.sets({ projectId, documentId })]),
    gcTime: 0,
  })
  const toEditor = { to: '/projects/$projectId/label', params: { projectId }, variant: 'default' } as const
  return (
    <Dialog title={t('numbered', { number })} size={1040} onClose={onClose}>
      <Loaded query={work}>
        {([{ text }, sets]) => {
          const first = sets.find(({ annotator }) => annotator.id === (owner ?? 'gold')) ?? sets[0]
          const view = { name: t('document'), text, schema, height: 'calc(90dvh - 190px)' }
          return (
            <>
              {first ? (
                <Tabs defaultValue={first.annotator.id} keepMounted={false} variant="pills">
                  <Tabs.List mb="xs">
                    {sets.map(({ annotator: { id, name }, set }) => (
                      <Tabs.Tab key={id} value={id} py={6}>
                        {t('workOf', { name: id === 'gold' ? t('gold') : name, status: t(set.status) })}
                      </Tabs.Tab>
                    ))}
                  </Tabs.List>
                  {sets.map(({ annotator: { id }, set }) => (
                    <Tabs.Panel key={id} value={id}>
                      <SheetView {...view} marks={set.marks} focus={id === owner ? mark : undefined} />
                    </Tabs.Panel>
                  ))}
                </Tabs>
              ) : (
                <SheetView {...view} marks={[]} />
              )}
              <Group justify="flex-end" gap="xs">
                <ButtonLink {...toEditor} search={{ document: documentId, set: 'gold' }}>
                  {t('editGold')}
                </ButtonLink>
                <ButtonLink {...toEditor} search={{ document: documentId }}>
                  {t(sets.some(({ annotator }) => annotator.id === me) ? 'editMine' : 'labelMyself')}
                </ButtonLink>
              </Group>
            </>
          )
        }}
      </Loaded>
    </Dialog>
  )
}
