import { Button, Paper, Tabs } from '@mantine/core'
import { IconTags, IconTemplate } from '@tabler/icons-react'
import { useState } from 'react'
import { findLabel, isLive, type LabelId, liveLabels } from '#core'
import { useProject } from '../api/project.ts'
import { type TemplateChoice, TemplatePicker, withTemplate } from '../templates/template-picker.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { labelKinds } from '../ui/label-select.tsx'
import { Page } from '../ui/page.tsx'
import { Guidelines } from './guidelines.tsx'
import { LabelDetails } from './label-details.tsx'
import { LabelList } from './label-list.tsx'
import { SaveState } from './save-state.tsx'
import classes from './schema.module.css'
import { useText } from './strings.ts'
import { type SchemaEditor, useSchemaEditor } from './use-schema-editor.ts'

function TemplateDialog({ editor, onClose }: { editor: SchemaEditor; onClose(): void }) {
  const t = useText()
  const language = useProject().language === 'zh' ? 'zh' : 'en'
  const [choice, setChoice] = useState<TemplateChoice>({ name: 'agriculture', language })
  const add = () => editor.change(labels => withTemplate(labels, choice)) && onClose()
  return (
    <FormDialog title={t('useTemplate')} size="lg" submit={t('addLabels')} onSubmit={add} onClose={onClose}>
      <TemplatePicker value={choice} onChange={setChoice} />
    </FormDialog>
  )
}

export function SchemaPage() {
  const t = useText()
  const editor = useSchemaEditor()
  const [chosen, setChosen] = useState<LabelId>()
  const [addingTemplate, setAddingTemplate] = useState(false)
  const [tab, setTab] = useState<string | null>('labels')
  const found = chosen === undefined ? undefined : findLabel(editor.schema, chosen)
  const selected = found && isLive(found) ? found : labelKinds.flatMap(kind => liveLabels(editor.schema, kind))[0]
  return (
    <Page
      title={t('title')}
      text={t('text')}
      actions={
        <>
          {tab === 'labels' && <SaveState saving={editor.saving} />}
          <Button variant="default" leftSection={<IconTemplate size={16} />} onClick={() => setAddingTemplate(true)}>
            {t('useTemplate')}
          </Button>
        </>
      }
    >
      <Tabs value={tab} onChange={setTab} keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="labels">{t('labelsTab')}</Tabs.Tab>
          <Tabs.Tab value="guidelines">{t('guidelines')}</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="labels">
          <div className={classes.columns}>
            <LabelList editor={editor} selected={selected?.id} onSelect={setChosen} />
            {selected ? (
              <LabelDetails key={selected.id} editor={editor} label={selected} />
            ) : (
              <Paper withBorder>
                <EmptyState icon={IconTags} title={t('emptyTitle')} text={t('emptyText')} />
              </Paper>
            )}
          </div>
        </Tabs.Panel>
        <Tabs.Panel value="guidelines">
          <Guidelines />
        </Tabs.Panel>
      </Tabs>
      {addingTemplate && <TemplateDialog editor={editor} onClose={() => setAddingTemplate(false)} />}
    </Page>
  )
}
