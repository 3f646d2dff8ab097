import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { archiveAddress, restoreArchive } from '#api'
import type { Dictionary } from '#suggest'
import { openDatabase } from '../src/database/open.ts'
import { minute } from '../src/durations.ts'
import { mockLanguageModel } from './mock-language-model.ts'
import { act, entity, eventually, finish, type Lab, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const archiveOf = async (projectId: string) => (await lab.admin.fetch(archiveAddress(projectId, 'include'))).blob()

async function trainedAmong(ids: readonly string[]) {
  const db = openDatabase(lab.dataDir, 'read')
  const rows = await db
    .selectFrom('documents')
    .select('id')
    .where('id', 'in', ids)
    .where('split', '=', 'train')
    .execute()
  await db.destroy()
  return rows.map(row => row.id)
}

describe('dictionaries', () => {
  const places: Dictionary = { kind: 'phrases', name: '地名', label: 'place', phrases: ['甲县'] }

  test('are read from a file, tried, edited without losing a colleague’s edit, and archived', async () => {
    const { dictionaries } = lab.admin.api
    const { projectId } = await lab.project({ lines: texts(3) })
    const file = new File(['\ufeff词语,类型\r\n甲县 ,Place\r\n'], '地名.csv')
    const read = await dictionaries.readFile({ projectId, name: file.name, file })
    expect(read).toEqual([{ ...places, name: '地名: Place' }])
    expect(await dictionaries.try({ projectId, dictionary: places })).toMatchObject({
      searched: 3,
      frequent: [{ text: '甲县', count: 3 }],
    })

    const [dictionaryId] = await dictionaries.create({ projectId, dictionaries: read })
    const edit = (dictionary: Dictionary) =>
      dictionaries.update({ projectId, dictionaryId: dictionaryId!, revision: 0, dictionary })
    await edit(places)
    await expect(edit({ ...places, phrases: ['乙村'] })).rejects.toMatchObject(refused('dictionary.changed', 409))

    const restored = await restoreArchive(lab.admin.connection, await archiveOf(projectId))
    expect((await dictionaries.lexicon(restored)).dictionaries).toEqual([places])
  })

  test('are refused whole, with the cause', async () => {
    const { projectId } = await lab.project()
    const faulty: [Dictionary, string][] = [
      [places, 'dictionary.nameTaken'],
      [{ kind: 'pattern', name: 'open', pattern: '(甲' }, 'pattern.unbalanced'],
      [{ ...places, name: 'stray', label: 'elsewhere' }, 'dictionary.wrongLabel'],
      [{ ...places, name: 'huge', phrases: Array(200_000).fill('甲') }, 'dictionary.tooLarge'],
    ]
    for (const [dictionary, code] of faulty)
      await expect(
        lab.admin.api.dictionaries.create({ projectId, dictionaries: [places, dictionary] }),
      ).rejects.toMatchObject(refused(code))
    expect(await lab.admin.api.dictionaries.list({ projectId })).toEqual([])
  })
})

describe('the lexicon', () => {
  const phrasesOf = async (projectId: string) =>
    (await lab.admin.api.dictionaries.lexicon({ projectId })).lexicon!.phrases.map(entry => entry.slice(0, 4))

  test('follows the finished documents that may train a model, and no others', async () => {
    const { api } = lab.admin
    const { projectId, ids } = await lab.project({ lines: texts(30).map(line => withPlace(line)) })
    const trained = await trainedAmong(ids)
    expect(trained.length).toBeLessThan(ids.length)
    const counted = (count: number) => ['甲县', 'place', count, count]
    expect(await phrasesOf(projectId)).toEqual([counted(trained.length)])

    const { versions } = await api.dictionaries.lexicon({ projectId })
    expect(await api.dictionaries.lexicon({ projectId, known: versions })).toEqual({ versions })

    const [documentId] = trained as [string]
    await api.documents.exclude({ projectId, documentId, excluded: true })
    expect(await phrasesOf(projectId)).toEqual([counted(trained.length - 1)])
    await api.documents.exclude({ projectId, documentId, excluded: false })
    expect(await phrasesOf(projectId)).toEqual([counted(trained.length)])
  })

  test("shows nobody a colleague's answer to a document that they have still to label", async () => {
    const { projectId } = await lab.project({ lines: texts(6), settings: { unassistedShare: 0 } })
    const second = await lab.invite(projectId, 'annotator', 'second')
    const [first] = await lab.admin.api.queue.next({ projectId })
    const documentId = first!.document.id
    await finish(lab.admin, projectId, documentId, [entity('a', 0, 2)])
    expect(await phrasesOf(projectId)).toEqual([['甲县', 'place', 1, 1]])

    await lab.admin.api.queue.secondPass({ projectId, count: 1 })
    expect(await second.api.documents.open({ projectId, documentId })).toMatchObject({
      editable: true,
      assisted: false,
    })
    await act(second, projectId, documentId, { verdicts: { 'place@2-4': 'rejected' } })
    lab.skip(minute)
    expect(await phrasesOf(projectId)).toEqual([])
    await finish(second, projectId, documentId, [entity('b', 0, 2)])
    expect(await phrasesOf(projectId)).toEqual([
      ['甲县', 'place', 1, 1],
      ['地震', 'place', 0, 1],
    ])
  })
})

describe('a language model', () => {
  const key = 'sk-a-key-for-tests'
  const content = JSON.stringify({ entities: [{ id: 't1', type: 'Place', text: '甲县' }] })
  let mock: Awaited<ReturnType<typeof mockLanguageModel>>
  beforeAll(async () => {
    mock = await mockLanguageModel(() => ({ content }))
    return mock.close
  })
  beforeEach(async () => {
    Object.assign(mock, { asked: [], reply: () => ({ content }) })
    await lab.admin.api.settings.update({ privateLanguageModels: true })
  })

  async function start(lines: readonly object[] = texts(1), enabled = true) {
    const { api } = lab.admin
    const { projectId, ids } = await lab.project({ lines })
    const choice = { projectId, url: mock.url, model: 'tiny', enabled }
    await api.llm.set({ ...choice, key })
    const documentId = ids.at(-1)!
    await api.documents.open({ projectId, documentId })
    const draft = async () => (await api.llm.drafts({ projectId, documentIds: [documentId] })).drafts[0]
    const draftLike = (expected: object) => eventually(async () => expect(await draft()).toMatchObject(expected))
    return { api, projectId, ids, choice, draft, draftLike }
  }

  test('gets no text while it is off, or on this network without the admin’s consent', async () => {
    const { api, projectId, draft } = await start(texts(1), false)
    expect(await draft()).toBeUndefined()
    await api.settings.update({ privateLanguageModels: false })
    await expect(api.llm.try({ projectId })).rejects.toMatchObject(refused('llm.private'))
    expect(mock.asked).toEqual([])
  })

  test('is asked once, in the background, with the guidelines and examples that are not held out', async () => {
    const lines = texts(12)
    const finished = [...lines.slice(0, -1).map(line => withPlace(line)), lines.at(-1)!]
    const { api, projectId, ids, draft, draftLike } = await start(finished)
    await api.projects.update({ projectId, guidelines: '只标县级地名。' })
    expect(await draft()).toMatchObject({ state: 'waiting' })
    await draftLike({ state: 'done', marks: [{ label: 'place', span: { start: 0, end: 2 } }] })
    expect((await api.llm.drafts({ projectId, documentIds: [ids[0]!] })).drafts).toEqual([])

    expect(mock.asked).toMatchObject([{ authorization: `Bearer ${key}`, body: { model: 'tiny' } }])
    const said = mock.asked[0]!.body.messages.map(message => message.content)
    expect(said[0]).toMatch(/"Quake".*"Where".*只标县级地名。/s)
    expect(said.at(-1)).toBe(lines.at(-1)!.text)
    const shown = ids.slice(0, -1).filter((_, i) => said.includes(lines[i]!.text))
    expect(await trainedAmong(shown)).toHaveLength(3)
  })

  test('has its failure explained without the key, and is asked again later', async () => {
    const { api, projectId, draftLike } = await start()
    mock.reply = () => ({ status: 503, json: { error: { message: `Overloaded for ${key}` } } })
    const failure = { code: 'llm.refused', values: { status: 503, reason: 'Overloaded for …' } }
    await draftLike({ state: 'waiting', failure })
    expect(await api.llm.get({ projectId })).toMatchObject({ failure })
    mock.reply = ({ body }) => (body.response_format ? { status: 400, json: {} } : { content })
    lab.skip(minute)
    await draftLike({ state: 'done', failure: null })
    mock.reply = () => ({ status: 401, json: {} })
    await expect(api.llm.try({ projectId })).rejects.toMatchObject(refused('llm.keyRefused'))
  })

  test('keeps its key from every answer, from archives and from any other host', async () => {
    const { api, projectId, choice } = await start()
    const { projectId: _, ...shown } = choice
    expect(await api.llm.set(choice)).toEqual({ ...shown, hasKey: true, failure: null })
    const archive = await archiveOf(projectId)
    expect(gunzipSync(await archive.arrayBuffer()).toString()).not.toContain(key)
    expect(await api.llm.get(await restoreArchive(lab.admin.connection, archive))).toBeNull()
    const elsewhere = mock.url.replace('127.0.0.1', 'localhost')
    expect(await api.llm.set({ ...choice, url: elsewhere })).toMatchObject({ hasKey: false })
  })
})
