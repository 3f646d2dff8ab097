import { getRouteApi } from '@tanstack/react-router'
import { useEffect, useRef } from 'react'
import { useStore } from 'zustand'
import { useWorkbench } from './context.ts'

export const route = getRouteApi('/projects/$projectId/label')

/** Long enough for the next document to be painted first, and for a run of quick moves to need one navigation. */
const settleMs = 60

/** Opens the document that the address names, and keeps the address on the document in hand. */
export function Address() {
  const bench = useWorkbench()
  const { document, mark } = route.useSearch()
  const navigate = route.useNavigate()
  const editor = useStore(bench.store, state => state.editor)
  const empty = useStore(bench.desk.store, state => state.idle === 'empty')
  const inHand = editor?.state.document.id
  /** What was last written into the address. It may arrive after the annotator has moved on again. */
  const written = useRef(new Set<string | undefined>())

  useEffect(() => {
    if (written.current.delete(document)) return
    if (document) void bench.desk.open(document)
    else if (bench.editor?.state.document.set.status !== 'open') void bench.desk.advance()
  }, [bench, document])

  useEffect(() => {
    const { projectId, desk, gold } = bench
    const write = () => {
      // The editor stays on screen while the next page loads, and navigating now would cancel that.
      if (!/\/label\/?$/.test(location.pathname)) return
      if (gold && empty) {
        const search = { document: desk.store.getState().behind.at(-1)?.id }
        void navigate({ to: '/projects/$projectId/adjudication', params: { projectId }, search })
      } else if ((inHand || empty) && inHand !== (new URLSearchParams(location.search).get('document') ?? undefined)) {
        written.current.add(inHand)
        void navigate({ to: '.', search: { document: inHand, set: gold ? 'gold' : undefined }, replace: true })
      }
    }
    const timer = setTimeout(write, settleMs)
    return () => clearTimeout(timer)
  }, [bench, document, inHand, empty, navigate])

  useEffect(() => {
    if (mark && inHand === document) editor?.focus(mark)
  }, [editor, mark, inHand, document])
  return null
}
