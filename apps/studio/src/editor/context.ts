import { createContext, useContext } from 'react'
import { useStore } from 'zustand'
import type { Editor, EditorState } from './model/editor.ts'
import type { Workbench } from './workbench.ts'

export const WorkbenchContext = createContext<Workbench | null>(null)
export const EditorContext = createContext<Editor | null>(null)

export const useWorkbench = () => useContext(WorkbenchContext)!

/** The editor of the document in hand. */
export const useEditor = () => useContext(EditorContext)!

export const useEditorState = <Value>(select: (state: EditorState) => Value) => useStore(useEditor().store, select)
