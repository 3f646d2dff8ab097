import { IconSparkles } from '@tabler/icons-react'
import { memo } from 'react'
import { useStore } from 'zustand'
import type { News } from '#api'
import { describe } from '#messages'
import { isActive, useNews } from '../../api/project.ts'
import { useFormat } from '../../i18n/format.ts'
import { useLanguage } from '../../i18n/language.ts'
import { TextLink } from '../../ui/link.tsx'
import { useCommonText } from '../../ui/strings.ts'
import { useEditorState, useWorkbench } from '../context.ts'
import classes from '../editor.module.css'
import { focusText } from '../keyboard.ts'
import { questionsOf } from '../model/reading.ts'
import { useText } from '../strings.ts'
import { CommandButton } from './command-button.tsx'
import controls from './controls.module.css'

const backendNames = { webgpu: 'WebGPU', wasm: 'WebAssembly' }

function useReasonForNoModel(news: News | undefined): string {
  const t = useText()
  const language = useLanguage()
  const run = news?.run
  if (run?.failure) return t('noModelFailed', { reason: describe(run.failure, language) })
  if (!isActive(run)) return t('noModelYet')
  return t(
    news?.trainerOnline
      ? run?.progress?.stage === 'download'
        ? 'noModelDownloading'
        : 'noModelTraining'
      : 'noTrainer',
  )
}

/** Where suggestions come from or, if none can, why not and what to do. */
const ModelStatus = memo(function ModelStatus() {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const language = useLanguage()
  const { suggester, projectId, gold } = useWorkbench()
  const { model, loading, failure, findings } = useStore(suggester.store)
  const id = useEditorState(state => state.document.id)
  const assisted = useEditorState(state => state.document.assisted)
  const editable = useEditorState(state => state.document.editable)
  const noModel = useReasonForNoModel(useNews())

  function status() {
    if (gold) return t('editingGold')
    if (!editable) return t('readOnly')
    if (!assisted) return t('unassisted')
    if (failure && !model) return t('modelFailed', { reason: describe(failure, language) })
    if (!model)
      return loading === undefined
        ? noModel
        : loading
          ? t('modelDownloading', { size: format.bytes(loading) })
          : t('modelLoading')
    const values = { number: model.runNumber, backend: backendNames[model.backend] }
    const source = findings.get(id)?.checkpointId
    return t(source === undefined ? 'modelReading' : source === model.checkpointId ? 'modelReady' : 'modelNext', values)
  }

  const words = status()
  const idle = editable && assisted && !model && loading === undefined
  return (
    <>
      <span className={`${controls.quiet} ${controls.clipped}`} title={words} data-testid="model-status">
        {words}
      </span>
      {idle && failure && (
        <button type="button" className={controls.button} data-look="outline" onClick={() => suggester.retry()}>
          {common('retry')}
        </button>
      )}
      {idle && !failure && (
        <TextLink to="/projects/$projectId/models" params={{ projectId }} fz="xs" style={{ flex: 'none' }}>
          {t('openModels')}
        </TextLink>
      )}
    </>
  )
})

/** What the language model is doing with the document in hand, while there is anything to say. */
const DraftStatus = memo(function DraftStatus() {
  const t = useText()
  const language = useLanguage()
  const id = useEditorState(state => state.document.id)
  const draft = useStore(useWorkbench().draftReader.store, state => state.drafts.get(id))
  if (!draft || (draft.state === 'done' && !draft.failure)) return null
  const words = draft.failure ? describe(draft.failure, language) : t('languageModelReading', { name: draft.model })
  return (
    <span className={`${draft.failure ? controls.warning : controls.quiet} ${controls.clipped}`} title={words}>
      {words}
    </span>
  )
})

const Threshold = memo(function Threshold() {
  const t = useText()
  const bench = useWorkbench()
  const threshold = useStore(bench.store, state => state.threshold)
  return (
    <label className={`${classes.threshold} ${controls.quiet}`} title={t('thresholdHelp')}>
      <span aria-hidden>{t('more')}</span>
      <input
        type="range"
        min={0.1}
        max={0.95}
        step={0.05}
        value={threshold}
        aria-label={t('threshold')}
        onChange={event => bench.setThreshold(event.target.valueAsNumber)}
        onPointerUp={focusText}
      />
      <span aria-hidden>{t('fewer')}</span>
    </label>
  )
})

export function SuggestionBar() {
  const t = useText()
  const count = useEditorState(state => questionsOf(state.review).length)
  const assisted = useEditorState(({ document }) => document.assisted && document.editable)
  const imported = useEditorState(({ document }) => document.suggestions.length > 0)
  const id = useEditorState(state => state.document.id)
  const { suggester, hinter, draftReader } = useWorkbench()
  const hasModel = useStore(suggester.store, state => state.model !== undefined)
  const hinted = useStore(hinter.store, state => !!state.hinted.get(id)?.hints)
  const drafted = useStore(draftReader.store, state => !!state.drafts.get(id)?.suggested)
  return (
    <div className={classes.bar}>
      <IconSparkles size={17} stroke={1.8} />
      {count > 0 && (
        <>
          <CommandButton name="nextSuggestion" text={t('suggestionCount', { count })} />
          <CommandButton name="acceptAll" look="outline" />
        </>
      )}
      <DraftStatus />
      <ModelStatus />
      <span className={controls.grow} />
      {assisted && (hasModel || imported || hinted || drafted) && <Threshold />}
    </div>
  )
}
