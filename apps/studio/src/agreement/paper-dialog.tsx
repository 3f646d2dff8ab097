import { Button, Group, Input, SegmentedControl, Title } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { useState } from 'react'
import type { Language } from '#messages'
import { type AgreementReport, agreementTable, BREAKDOWNS, type Breakdown, methodsParagraph } from '#metrics'
import { useLanguage } from '../i18n/language.ts'
import { CopyField } from '../ui/copy-field.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { useTerms, useText } from './strings.ts'

const formats = {
  markdown: { label: 'Markdown', extension: 'md' },
  latex: { label: 'LaTeX', extension: 'tex' },
  csv: { label: 'CSV', extension: 'csv' },
}
type Format = keyof typeof formats

function Choice<Value extends string>({
  label,
  ...props
}: {
  label: string
  value: Value
  onChange(value: Value): void
  data: { value: Value; label: string }[]
}) {
  return (
    <Input.Wrapper label={label} labelElement="div">
      <div>
        <SegmentedControl size="xs" aria-label={label} {...props} />
      </div>
    </Input.Wrapper>
  )
}

export function PaperDialog({ report, onClose }: { report: AgreementReport; onClose(): void }) {
  const t = useText()
  const terms = useTerms()
  const [language, setLanguage] = useState<Language>(useLanguage())
  const [by, setBy] = useState<Breakdown>('layers')
  const [format, setFormat] = useState<Format>('markdown')
  const table = agreementTable(report, by, format, language)
  const isOffered = (each: Breakdown) =>
    report.layers.some(layer =>
      each === 'periods' ? layer.periods.length > 0 : each !== 'suggestions' || layer.withSuggestions,
    )
  // Without a byte order mark, Excel reads Chinese and Greek letters as the system's old encoding.
  const content = (format === 'csv' ? '\ufeff' : '') + table
  return (
    <Dialog size={1000} title={t('forPaper')} onClose={onClose}>
      <Choice<Language>
        label={t('language')}
        value={language}
        onChange={setLanguage}
        data={[
          { value: 'en', label: 'English' },
          { value: 'zh', label: '中文' },
        ]}
      />
      <Title order={3}>{t('methods')}</Title>
      <CopyField label={t('methods')} value={methodsParagraph(report, language)} prose />
      <Title order={3}>{t('table')}</Title>
      <Group align="flex-end">
        <Choice<Breakdown>
          label={t('rows')}
          value={by}
          onChange={setBy}
          data={BREAKDOWNS.filter(isOffered).map(value => ({
            value,
            label: terms.heading[value === 'layers' ? 'layer' : value],
          }))}
        />
        <Choice<Format>
          label={t('format')}
          value={format}
          onChange={setFormat}
          data={Object.entries(formats).map(([value, { label }]) => ({ value: value as Format, label }))}
        />
        <Button
          component="a"
          ml="auto"
          leftSection={<IconDownload size={16} />}
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(content)}`}
          download={`agreement-${by}.${formats[format].extension}`}
        >
          {t('download')}
        </Button>
      </Group>
      <CopyField label={t('table')} value={table} />
    </Dialog>
  )
}
