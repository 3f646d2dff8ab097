import { Button, Paper, SegmentedControl } from '@mantine/core'
import { IconFileText, IconScale } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useState } from 'react'
import { type AgreementReport, type DisagreementFilter, measuresFor } from '#metrics'
import { orpc } from '../api/client.ts'
import { useHasRole, useProjectId } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink, TextLink } from '../ui/link.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { AgainstGold } from './against-gold.tsx'
import { DisagreementsDialog } from './disagreements-dialog.tsx'
import { FigureTable } from './figure-table.tsx'
import { LayerDetails } from './layer-details.tsx'
import { PaperDialog } from './paper-dialog.tsx'
import { useTerms, useText } from './strings.ts'

const from = '/projects/$projectId/agreement'

function Report({ report, practice }: { report: AgreementReport; practice: boolean }) {
  const t = useText()
  const common = useCommonText()
  const terms = useTerms()
  const format = useFormat()
  const search = useSearch({ from })
  const [filter, setFilter] = useState<DisagreementFilter>()
  const [isQuoting, setQuoting] = useState(false)
  const { layers, annotators } = report
  const chosen =
    layers.find(each => each.layer === search.layer) ?? layers.find(each => each.confusion.length > 0) ?? layers[0]!
  const measures = measuresFor(report, 'layers')
  const people = format.list(annotators.map(({ name, documents }) => `${name} (${format.number(documents)})`))
  const rows = layers.map(({ layer, figures }) => ({
    key: layer,
    figures,
    chosen: layer === chosen.layer,
    name: (
      <TextLink from={from} search={{ ...search, layer }} resetScroll={false} replace c="inherit" underline="always">
        {terms.layer[layer]}
      </TextLink>
    ),
  }))
  return (
    <>
      <Section
        title={t('byLayer')}
        text={`${t('basis', { documents: common('documents', { count: report.documents }), people })} ${annotators.length > 2 ? t('pairMeans') : ''}`}
        actions={
          <Button leftSection={<IconFileText size={16} />} onClick={() => setQuoting(true)}>
            {t('forPaper')}
          </Button>
        }
      >
        <FigureTable heading={terms.heading.layer} rows={rows} measures={measures} />
      </Section>
      <LayerDetails layer={chosen} measures={measures} onOpen={setFilter} />
      {filter && (
        <DisagreementsDialog
          layer={chosen.layer}
          filter={filter}
          practice={practice}
          onClose={() => setFilter(undefined)}
        />
      )}
      {isQuoting && <PaperDialog report={report} onClose={() => setQuoting(false)} />}
    </>
  )
}

function NothingToCompare({ practice }: { practice: boolean }) {
  const t = useText()
  const projectId = useProjectId()
  const canInvite = useHasRole('manager') && !practice
  return (
    <Paper withBorder>
      <EmptyState icon={IconScale} title={t('nothing')} text={t(practice ? 'noPracticeText' : 'nothingText')}>
        {canInvite && (
          <ButtonLink to="/projects/$projectId/team" params={{ projectId }}>
            {t('toTeam')}
          </ButtonLink>
        )}
      </EmptyState>
    </Paper>
  )
}

export function AgreementPage() {
  const t = useText()
  const navigate = useNavigate({ from })
  const practice = useSearch({ from }).practice !== undefined
  const report = useQuery(orpc.agreement.report.queryOptions({ input: { projectId: useProjectId(), practice } }))
  const scope = (
    <SegmentedControl
      aria-label={t('scope')}
      value={practice ? 'practice' : 'final'}
      onChange={value => navigate({ search: value === 'practice' ? { practice: 'yes' } : {} })}
      data={(['final', 'practice'] as const).map(value => ({ value, label: t(value) }))}
    />
  )
  return (
    <Page title={t('title')} text={t('about')} actions={scope}>
      <Loaded query={report}>
        {data =>
          data.documents > 0 && data.layers.length > 0 ? (
            <Report report={data} practice={practice} />
          ) : (
            <NothingToCompare practice={practice} />
          )
        }
      </Loaded>
      <AgainstGold practice={practice} />
    </Page>
  )
}
