import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChevronLeft,
  IconCommand,
  IconFileOff,
  IconFiles,
  IconKeyboard,
  IconSearch,
} from '@tabler/icons-react'
import { useStore } from 'zustand'
import { useNews } from '../../api/project.ts'
import { useEditorState, useWorkbench } from '../context.ts'
import classes from '../editor.module.css'
import { useText } from '../strings.ts'
import { CommandButton } from './command-button.tsx'
import controls from './controls.module.css'
import { SaveState } from './save-state.tsx'

function Heading() {
  const t = useText()
  const { desk, gold } = useWorkbench()
  const excluded = useEditorState(state => state.document.excluded)
  const name = useEditorState(state => state.document.name)
  const editable = useEditorState(state => state.document.editable)
  const status = useEditorState(state => state.document.set.status)
  const reason = useStore(desk.store, state => state.current?.reason)
  const progress = useNews()?.progress
  return (
    <>
      <h1 className={controls.clipped} title={name}>
        <bdi>{name}</bdi>
      </h1>
      {gold && <span className={classes.badge}>{t('gold')}</span>}
      {excluded && <span className={classes.badge}>{t('excluded')}</span>}
      {excluded && <CommandButton name="include" look="outline" />}
      {!editable && (
        <span className={classes.badge} title={t('readOnly')}>
          {t('readOnlyBadge')}
        </span>
      )}
      {status !== 'open' && (
        <span className={classes.badge} data-status={status}>
          {t(status)}
        </span>
      )}
      {(status === 'open' || reason === 'recheck') && reason && (
        <span className={classes.badge} title={t(`${reason}Why`)}>
          {t(reason)}
        </span>
      )}
      <span className={`${controls.quiet} ${controls.clipped} ${controls.grow}`}>
        {progress && !gold && t('progress', { done: progress.finishedByMe, total: progress.documents })}
      </span>
    </>
  )
}

function History() {
  const nothingDone = useEditorState(state => state.done.length === 0)
  const nothingUndone = useEditorState(state => state.undone.length === 0)
  return (
    <span>
      <CommandButton name="undo" icon={IconArrowBackUp} disabled={nothingDone} />
      <CommandButton name="redo" icon={IconArrowForwardUp} disabled={nothingUndone} />
    </span>
  )
}

function QueueButtons() {
  const t = useText()
  const first = useStore(useWorkbench().desk.store, state => state.behind.length === 0)
  return (
    <>
      <CommandButton name="back" icon={IconChevronLeft} look="outline" disabled={first} />
      <CommandButton name="similar" icon={IconFiles} look="outline" />
      <CommandButton
        name="exclude"
        icon={IconFileOff}
        look="outline"
        disabled={useEditorState(state => state.document.excluded)}
      />
      <CommandButton name="skip" text={t('skip')} look="outline" />
      <CommandButton name="finish" look="primary" />
    </>
  )
}

export function Toolbar() {
  const { gold } = useWorkbench()
  return (
    <div className={classes.toolbar}>
      <Heading />
      <SaveState />
      <hr />
      <History />
      <span>
        <CommandButton name="find" icon={IconSearch} />
        <CommandButton name="palette" icon={IconCommand} />
        <CommandButton name="shortcuts" icon={IconKeyboard} />
      </span>
      <hr />
      {gold ? <CommandButton name="leaveGold" look="primary" /> : <QueueButtons />}
    </div>
  )
}
