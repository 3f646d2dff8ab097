import { Group, Paper } from '@mantine/core'
import { IconTopologyStar3 } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { graphAddress } from '#api'
import { orpc } from '../api/client.ts'
import { useHasRole, useSchema } from '../api/project.ts'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelFilter } from '../ui/label-select.tsx'
import { LinkMenu } from '../ui/link-menu.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { EvidenceDialog, type Question } from './evidence-dialog.tsx'
import { GraphDrawing } from './graph-drawing.tsx'
import { Choice, oneOf, ScopeBar, useParameters, useScope } from './scope.tsx'
import { useText } from './strings.ts'

const linkKinds = ['all', 'relations', 'arguments'] as const
const sizes = ['20', '40', '80']

export function GraphPage() {
  const t = useText()
  const schema = useSchema()
  const scope = useScope()
  const [search, set] = useParameters()
  const [question, setQuestion] = useState<Question>()
  const { label, around } = search
  const events = oneOf(['trigger', 'type'] as const, search.events)
  const links = oneOf(linkKinds, search.links)
  const size = oneOf(sizes, search.limit)
  const query = useQuery(
    orpc.explore.graph.queryOptions({
      input: { ...scope, events, links, label, around, limit: Number(size) },
      placeholderData: keepPreviousData,
    }),
  )
  const files = (['graphml', 'neo4j'] as const).map(format => ({
    label: t(format),
    address: graphAddress({ ...scope, events, format }),
  }))
  const actions = useHasRole('manager') && <LinkMenu label={t('exportGraph')} files={files} />
  return (
    <Page title={t('graphTitle')} text={t('graphText')} actions={actions}>
      <ScopeBar scope={scope}>
        <Choice
          parameter="events"
          label={t('events')}
          w={220}
          value={events}
          data={[
            { value: 'trigger', label: t('byTrigger') },
            { value: 'type', label: t('byType') },
          ]}
        />
      </ScopeBar>
      <Group gap="xs" align="flex-end">
        <Choice
          parameter="links"
          label={t('links')}
          w={240}
          value={links}
          data={linkKinds.map(value => ({ value, label: t(value === 'all' ? 'allLinks' : value) }))}
        />
        <Choice
          parameter="limit"
          label={t('size')}
          w={220}
          value={size}
          data={sizes.map(value => ({ value, label: t('linkCount', { count: value }) }))}
        />
        <LabelFilter schema={schema} value={label} onChange={chosen => set({ label: chosen })} />
        <SearchInput label={t('around')} value={around} onSearch={typed => set({ around: typed })} />
      </Group>
      <Loaded query={query}>
        {graph => (
          <Paper withBorder p="lg" aria-busy={query.isPlaceholderData}>
            {graph.total === 0 ? (
              <EmptyState icon={IconTopologyStar3} title={t('noLinksTitle')} text={t('noLinksText')} />
            ) : (
              <ChartFrame
                title={t('graphTitle')}
                note={
                  graph.total > graph.edges.length && t('shownLinks', { shown: graph.edges.length, total: graph.total })
                }
              >
                <GraphDrawing name={t('graphTitle')} graph={graph} ask={setQuestion} />
              </ChartFrame>
            )}
          </Paper>
        )}
      </Loaded>
      {question && <EvidenceDialog scope={scope} question={question} onClose={() => setQuestion(undefined)} />}
    </Page>
  )
}
