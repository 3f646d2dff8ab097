import { useBlocker } from '@tanstack/react-router'
import { useRef, useState } from 'react'
import type { WorkDocument } from '#api'
import { type AnnotationSet, applyChange, type Gesture, indexText } from '#core'
import { ProblemError } from '#messages'
import { api } from '../api/client.ts'
import { newId } from '../api/new-id.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { notifyProblem } from '../ui/problems.tsx'

/**
 * A document's gold. A gesture shows at once and is sent after those before it. If one fails, the gold goes back to
 * what the server holds, so that the page never shows an answer that is not saved or on its way.
 */
export function useGold(document: WorkDocument) {
  const projectId = useProjectId()
  const schema = useSchema()
  const [gold, setGold] = useState<AnnotationSet>(document.set)
  const [unsent, setUnsent] = useState(0)
  const state = useRef({ shown: gold, saved: gold, sent: Promise.resolve(true) }).current
  useBlocker({ shouldBlockFn: async () => !(await state.sent), enableBeforeUnload: unsent > 0 })

  function show(set: AnnotationSet) {
    state.shown = set
    setGold(set)
  }

  /** Says, once the server has answered, whether it was saved. */
  function apply(gestureOn: (gold: AnnotationSet) => Gesture): Promise<boolean> {
    const change = {
      ...gestureOn(state.shown),
      id: newId(),
      baseRevision: state.shown.revision,
      schemaRevision: schema.revision,
    }
    const outcome = applyChange({ schema, textLength: indexText(document.text).length }, state.shown, change)
    if (!outcome.ok) {
      notifyProblem(new ProblemError(outcome.problem))
      return Promise.resolve(false)
    }
    show(outcome.set)
    setUnsent(count => count + 1)
    const send = async () => {
      const addressed = { documentId: document.id, textRevision: document.textRevision, gold: true, change }
      const { results, sets } = await api.changes.send({ projectId, changes: [addressed] })
      state.saved = sets[0]?.set ?? outcome.set
      if (results[0]!.outcome === 'refused') throw new ProblemError(results[0]!.problem)
      if (state.shown === outcome.set) show(state.saved)
      return true
    }
    const failed = (error: unknown) => {
      notifyProblem(error)
      show(state.saved)
      state.sent = Promise.resolve(true)
      return false
    }
    state.sent = state.sent
      .then(earlier => earlier && send().catch(failed))
      .finally(() => setUnsent(count => count - 1))
    return state.sent
  }
  return { gold, apply, isSaving: unsent > 0 }
}
