import { useDocumentTitle } from '@mantine/hooks'
import { memo, useEffect, useLayoutEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { useHasRole, useNews, useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { keepPageForOffline } from '../outbox/offline-page.ts'
import { Address, route } from './address.ts'
import { EditorContext, useWorkbench, WorkbenchContext } from './context.ts'
import classes from './editor.module.css'
import { focusText, listenToKeys } from './keyboard.ts'
import { ClassBar } from './panels/class-bar.tsx'
import { Dialogs } from './panels/dialogs.tsx'
import { HintBar } from './panels/hint-bar.tsx'
import { LabelPicker } from './panels/label-picker.tsx'
import { NoDocument } from './panels/no-document.tsx'
import { SidePanel } from './panels/side-panel.tsx'
import { SuggestionBar } from './panels/suggestion-bar.tsx'
import { Toolbar } from './panels/toolbar.tsx'
import { useText } from './strings.ts'
import { TextPane } from './text-pane.tsx'
import { Workbench } from './workbench.ts'

function News() {
  const { suggester } = useWorkbench()
  const checkpointId = useNews()?.checkpointId
  useEffect(() => void suggester.wish({ checkpointId }), [suggester, checkpointId])
  return null
}

const Workspace = memo(function Workspace() {
  const bench = useWorkbench()
  const editor = useStore(bench.store, state => state.editor)
  useDocumentTitle(`${useText()('title')} · Spanloop`)
  useEffect(() => {
    if (editor) focusText()
  }, [editor])
  if (!editor) return <NoDocument />
  return <EditorContext value={editor}>{panes}</EditorContext>
})

const panes = (
  <div className={classes.editor}>
    <Toolbar />
    <div className={classes.main}>
      <SuggestionBar />
      <ClassBar />
      <TextPane />
      <HintBar />
    </div>
    <SidePanel />
    <LabelPicker />
    <Dialogs />
  </div>
)

export function EditorPage() {
  const userId = useUser().id
  const projectId = useProjectId()
  const schema = useSchema()
  const gold = route.useSearch({ select: search => search.set === 'gold' })
  const manager = useHasRole('manager')
  // Later schemas are handed to the same workbench.
  const bench = useMemo(
    () => new Workbench({ userId, projectId, gold, manager }, schema),
    [userId, projectId, gold, manager],
  )
  useLayoutEffect(() => bench.setSchema(schema), [bench, schema])
  useLayoutEffect(() => bench.connect(), [bench])
  useEffect(() => listenToKeys(bench), [bench])
  // Refused in a private window or under a certificate that is not trusted, where the editor works without it.
  useEffect(() => void keepPageForOffline().catch(() => undefined), [])
  return (
    <WorkbenchContext value={bench}>
      <Address />
      <News />
      <Workspace />
    </WorkbenchContext>
  )
}
