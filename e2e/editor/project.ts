import type { Page } from '@playwright/test'
import { fillerSpan, indexMarks, indexText, isNode, type Label, labelName, type Mark } from '#core'
import { expect, type Person, type ProjectSeed, seedProject } from '../support/index.ts'
import { editorOn } from './driver.ts'

const slot = (role: string, more = {}) => ({ role, since: 0, ...more })

export const labels: Label[] = [
  { id: 'quake', kind: 'event', name: 'Quake', since: 0, roles: [slot('where')], attributes: [{ name: 'forecast' }] },
  { id: 'injury', kind: 'event', name: 'Injury', since: 0, roles: [slot('victim', { required: true }), slot('where')] },
  {
    id: 'damage',
    kind: 'event',
    name: 'Damage',
    since: 0,
    roles: [slot('where')],
    description: 'Something is broken.',
  },
  { id: 'place', kind: 'entity', name: 'Place', since: 0 },
  { id: 'person', kind: 'entity', name: 'Person', since: 0 },
  { id: 'where', kind: 'role', name: 'Where', since: 0 },
  { id: 'victim', kind: 'role', name: 'Victim', since: 0 },
  { id: 'causal', kind: 'relation', name: 'Causal', since: 0, joins: 'event' },
  { id: 'follow', kind: 'relation', name: 'Follow', since: 0, joins: 'event' },
  { id: 'lives', kind: 'relation', name: 'Lives in', since: 0, joins: 'entity', from: ['person'], to: ['place'] },
  { id: 'none', kind: 'class', name: 'No event here', since: 0 },
]

export const report = '😀𠮷田报道，甲县发生地震，3人受伤，房屋倒塌，甲县停课。'

/** What the server holds of a person's work, with each span's words cut from the text by its stored offsets. */
export async function savedWork({ api }: Person, projectId: string, documentId: string, gold = false) {
  const [document, schema] = await Promise.all([
    api.documents.open({ projectId, documentId, gold }),
    api.schema.get({ projectId }),
  ])
  const text = indexText(document.text)
  const index = indexMarks(document.set.marks)
  function wordsOf(mark: Mark): string {
    if (mark.kind === 'relation') return [mark.from, mark.to].map(id => wordsOf(index.get(id)!)).join(' → ')
    return mark.kind === 'class' ? '' : text.slice(isNode(mark) ? mark.span : fillerSpan(mark, index))
  }
  return {
    ...document.set,
    said: document.set.marks.map(mark => `${labelName(schema, mark.label)}: ${wordsOf(mark)}`).sort(),
  }
}

/** Makes a project and opens its first document. */
export async function openEditor(page: Page, admin: Person, texts: readonly string[], seed: ProjectSeed = {}) {
  const documents = texts.map((text, i) => ({ id: `report-${i + 1}`, text }))
  const projectId = await seedProject(admin, { labels, documents, ...seed })
  const ids = (await admin.api.documents.list({ projectId })).items.map(item => item.id)
  const address = `/projects/${projectId}/label?document=${ids[0]}`
  const editor = editorOn(page)
  await page.goto(address)
  await expect(editor.text).toBeFocused()
  const work = (documentId = ids[0]!) => savedWork(admin, projectId, documentId)
  async function expectSaved(...expected: string[]) {
    await expect.poll(async () => (await work()).said).toEqual(expected.sort())
    await editor.saved()
  }
  return { ...editor, projectId, ids, address, work, expectSaved }
}
