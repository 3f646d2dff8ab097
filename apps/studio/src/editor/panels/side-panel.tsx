import { Tabs } from '@mantine/core'
import { useState } from 'react'
import { readPreference, writePreference } from '../preferences.ts'
import { useText } from '../strings.ts'
import { DocumentFacts } from './document-facts.tsx'
import { EventGraph } from './event-graph.tsx'
import { FocusCard } from './focus-card.tsx'
import { LabelGuide } from './label-guide.tsx'
import { Outline } from './outline.tsx'
import classes from './side-panel.module.css'

const tabs = { outline: <Outline />, graph: <EventGraph />, guide: <LabelGuide />, facts: <DocumentFacts /> }
const names = Object.keys(tabs) as (keyof typeof tabs)[]

export function SidePanel() {
  const t = useText()
  const [tab, setTab] = useState(() => readPreference<string | null>('tab', 'outline'))
  return (
    <aside className={classes.side} aria-label={t('sidePanel')}>
      <FocusCard />
      <Tabs
        value={tab}
        keepMounted={false}
        classNames={{ root: classes.tabs, tab: classes.tab, panel: classes.panel }}
        onChange={name => {
          setTab(name)
          writePreference('tab', name)
        }}
      >
        <Tabs.List grow>
          {names.map(name => (
            <Tabs.Tab key={name} value={name}>
              {t(`${name}Tab`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {names.map(name => (
          <Tabs.Panel key={name} value={name}>
            {tabs[name]}
          </Tabs.Panel>
        ))}
      </Tabs>
    </aside>
  )
}
