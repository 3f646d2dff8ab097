import { useLayoutEffect } from 'react'
import { useStore } from 'zustand'
import type { WorkDocument } from '#api'
import type { AnnotationSet, Gesture } from '#core'
import { ProblemError } from '#messages'
import { useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import type { OutboxState } from '../outbox/outbox.ts'
import { projectOutbox } from '../outbox/project-outbox.ts'
import { notifyProblem } from '../ui/problems.tsx'

type SaveState = 'saved' | 'saving' | 'waiting' | 'refused'

/** A document's gold, changed through the outbox that the editor uses, so that no answer is lost. */
export function useGold(document: WorkDocument) {
  const outbox = projectOutbox(useUser().id, useProjectId(), useSchema()).gold
  useLayoutEffect(() => outbox.hold({ ...document, assisted: false }), [outbox, document])
  const goldIn = ({ documents }: OutboxState) => documents.get(document.id)?.set ?? document.set
  const unsentIn = ({ waiting }: OutboxState) => waiting.filter(entry => entry.documentId === document.id)

  function saveStateIn(state: OutboxState): SaveState {
    const unsent = unsentIn(state)
    if (unsent.some(entry => entry.refused)) return 'refused'
    return unsent.length === 0 ? 'saved' : state.trouble ? 'waiting' : 'saving'
  }

  /** False if the schema does not allow it. */
  function apply(gestureOn: (gold: AnnotationSet) => Gesture): boolean {
    const outcome = outbox.push(document.id, gestureOn(goldIn(outbox.store.getState())))
    if (!outcome.ok) notifyProblem(new ProblemError(outcome.problem))
    return outcome.ok
  }

  /** Throws unless the server has everything. */
  async function send(): Promise<void> {
    await outbox.flush()
    const state = outbox.store.getState()
    const [unsent] = unsentIn(state)
    const cause = unsent?.refused ?? state.trouble
    if (unsent && cause) throw new ProblemError(cause)
    // It was made while an earlier sending was ending.
    if (unsent) await send()
  }
  return { gold: useStore(outbox.store, goldIn), saveState: useStore(outbox.store, saveStateIn), apply, send }
}
