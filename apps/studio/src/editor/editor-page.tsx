import { getRouteApi } from '@tanstack/react-router'
import { memo, useEffect, useLayoutEffect, useMemo, useRef } from 'react'
import { useStore } from 'zustand'
import { useNews, useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { keepPageForOffline } from '../outbox/offline-page.ts'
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
import { TextPane } from './text-pane.tsx'
import { Workbench } from './workbench.ts'

const route = getRouteApi('/projects/$projectId/label')

/** Opens the document that the address names, and keeps the address on the document in hand. */
function Address() {
  const bench = useWorkbench()
  const { document, mark } = route.useSearch()
  const navigate = route.useNavigate()
  const editor = useStore(bench.store, state => state.editor)
  const empty = useStore(bench.desk.store, state => state.idle === 'empty')
  const inHand = editor?.state.document.id
  /** What we last wrote into the address. It may arrive after the annotator has moved on again. */
  const written = useRef(new Set<string | undefined>())

  useEffect(() => {
    if (written.current.delete(document)) return
    const { current } = bench.desk.store.getState()
    if (document) void bench.desk.open(document)
    else if (!current || bench.editor?.state.document.set.status !== 'open') void bench.desk.advance()
  }, [bench, document])

  useEffect(() => {
    const shown = new URLSearchParams(location.search).get('document') ?? undefined
    if ((!inHand && !empty) || inHand === shown) return
    written.current.add(inHand)
    void navigate({ to: '.', search: { document: inHand }, replace: true })
  }, [inHand, empty, navigate])

  useEffect(() => {
    if (mark && inHand === document) editor?.focus(mark)
  }, [editor, mark, inHand, document])
  return null
}

function News() {
  const { suggester } = useWorkbench()
  const checkpointId = useNews()?.checkpointId
  useEffect(() => void suggester.wish({ checkpointId }), [suggester, checkpointId])
  return null
}

const Workspace = memo(function Workspace() {
  const bench = useWorkbench()
  const editor = useStore(bench.store, state => state.editor)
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
  // Later schemas are handed to the same workbench.
  const bench = useMemo(() => new Workbench(userId, projectId, schema), [userId, projectId])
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
