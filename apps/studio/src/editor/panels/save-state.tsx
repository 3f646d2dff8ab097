import { IconAlertTriangle, IconCloudCheck, IconCloudOff, IconCloudUp } from '@tabler/icons-react'
import { useStore } from 'zustand'
import { describe } from '#messages'
import { useLanguage } from '../../i18n/language.ts'
import type { OutboxState } from '../../outbox/outbox.ts'
import { useWorkbench } from '../context.ts'
import classes from '../editor.module.css'
import { useText } from '../strings.ts'
import controls from './controls.module.css'

function saveStateOf({ waiting, trouble, storageFailed }: OutboxState) {
  if (waiting.length === 0) return 'saved'
  if (waiting.some(entry => entry.refused)) return 'refused'
  if (!trouble) return 'saving'
  return storageFailed ? 'atRisk' : 'waiting'
}

const icons = {
  saved: IconCloudCheck,
  saving: IconCloudUp,
  waiting: IconCloudOff,
  atRisk: IconAlertTriangle,
  refused: IconAlertTriangle,
}

export function SaveState() {
  const t = useText()
  const language = useLanguage()
  const bench = useWorkbench()
  const { store } = bench.outbox
  const state = useStore(store, saveStateOf)
  const count = useStore(store, ({ waiting }) => (state === 'saving' ? 0 : waiting.length))
  const cause = useStore(store, ({ trouble }) => trouble && describe(trouble, language))
  const Glyph = icons[state]
  return (
    <span className={classes.saveState} data-state={state} data-testid="save-state" title={cause}>
      <Glyph size={17} stroke={1.8} />
      <span role={state === 'saved' || state === 'saving' ? undefined : 'alert'}>
        {state === 'saved' || state === 'saving' ? t(state) : t(state, { count })}
      </span>
      {state === 'refused' && (
        <button
          type="button"
          className={controls.button}
          data-look="outline"
          onClick={() => bench.openDialog('repair')}
        >
          {t('repair')}
        </button>
      )}
    </span>
  )
}
