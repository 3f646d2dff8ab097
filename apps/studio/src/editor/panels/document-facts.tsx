import { useStore } from 'zustand'
import { useEditorState, useWorkbench } from '../context.ts'
import { useText } from '../strings.ts'

/** Why the document was chosen, and the metadata that it was imported with. */
export function DocumentFacts() {
  const t = useText()
  const { meta, number } = useEditorState(state => state.document)
  const length = useEditorState(state => state.text.length)
  const reason = useStore(useWorkbench().desk.store, state => state.current?.reason)
  const facts = [
    ...(reason ? [[t('whyThis'), t(`${reason}Why`)]] : []),
    [t('documentNumber'), t('documentSize', { number, count: length })],
    ...Object.entries(meta).map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  ]
  return (
    <>
      {facts.map(([name, value]) => (
        <section key={name}>
          <h2>{name}</h2>
          <div dir="auto">{value}</div>
        </section>
      ))}
    </>
  )
}
