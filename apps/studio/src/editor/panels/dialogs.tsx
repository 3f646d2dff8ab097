import { useCallback, useEffect } from 'react'
import { useStore } from 'zustand'
import { useWorkbench } from '../context.ts'
import { focusText } from '../keyboard.ts'
import { CorrectionDialog } from './correction-dialog.tsx'
import { FinishDialog } from './finish-dialog.tsx'
import { CommandPalette, FindInText } from './palettes.tsx'
import { RepairDialog } from './repair-dialog.tsx'
import { ShortcutSheet } from './shortcut-sheet.tsx'

const dialogs = {
  finish: FinishDialog,
  palette: CommandPalette,
  find: FindInText,
  shortcuts: ShortcutSheet,
  repair: RepairDialog,
  correction: CorrectionDialog,
}

export function Dialogs() {
  const bench = useWorkbench()
  const name = useStore(bench.store, state => state.dialog)
  const close = useCallback(() => bench.openDialog(undefined), [bench])
  useEffect(() => {
    if (!name && document.activeElement === document.body) focusText()
  }, [name])
  const Open = name && dialogs[name]
  return Open && <Open onClose={close} />
}
