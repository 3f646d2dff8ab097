import { Tabs } from '@mantine/core'
import { lazy, type ReactNode, Suspense, useEffect } from 'react'
import { useStore } from 'zustand'
import { useProject } from '../../api/project.ts'
import { RuleWarnings } from '../../rules/rule-warnings.tsx'
import { useWorkbench } from '../context.ts'
import { useText } from '../strings.ts'
import type { TabName } from '../workbench.ts'
import { DocumentFacts } from './document-facts.tsx'
import { EventGraph } from './event-graph.tsx'
import { FocusCard } from './focus-card.tsx'
import { LabelGuide } from './label-guide.tsx'
import { Outline } from './outline.tsx'
import classes from './side-panel.module.css'

/** A part that is loaded when first shown. Offline that can fail, which must not take the editor with it. */
const later = (load: () => Promise<() => ReactNode>) =>
  lazy(async () => ({ default: await load().catch(() => () => useText.now()('needsServer')) }))

const Comments = later(async () => (await import('../notes/comments.tsx')).Comments)
const History = later(async () => (await import('../notes/history.tsx')).History)
const loadGuidelines = async () => (await import('../notes/guidelines.tsx')).Guidelines
const Guidelines = later(loadGuidelines)

const prose = (children: ReactNode) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control that could take the focus
  <div className={`${classes.scrolling} ${classes.guide}`} tabIndex={0}>
    <Suspense>{children}</Suspense>
  </div>
)

const tabs: Record<TabName, ReactNode> = {
  outline: <Outline />,
  graph: <EventGraph />,
  guide: prose(
    <>
      <Guidelines />
      <LabelGuide />
    </>,
  ),
  comments: prose(<Comments />),
  facts: prose(
    <>
      <DocumentFacts />
      <History />
    </>,
  ),
}
const names = Object.keys(tabs) as TabName[]

export function SidePanel() {
  const t = useText()
  const { store } = useWorkbench()
  const { guidelines } = useProject()
  useEffect(() => {
    // Fetched while the server is there, so that the guidelines can be read offline.
    if (guidelines) loadGuidelines().catch(() => undefined)
  }, [guidelines])
  return (
    <aside className={classes.side} aria-label={t('sidePanel')}>
      <FocusCard />
      <Tabs
        value={useStore(store, state => state.tab)}
        keepMounted={false}
        classNames={{ root: classes.tabs, list: classes.tabList, tab: classes.tab, panel: classes.panel }}
        onChange={name => store.setState({ tab: name as TabName, commentCalls: 0 })}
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
      <RuleWarnings />
    </aside>
  )
}
