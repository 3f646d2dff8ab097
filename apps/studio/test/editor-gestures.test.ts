import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { discard, isNode, type Mark, type NodeMark, setAttribute } from '#core'
import { type Lab, startLab } from '../../../server/test/support.ts'
import { describeMark } from '../src/editor/describe.ts'
import { choicesFor } from '../src/editor/model/choices.ts'
import { labelEverywhere } from '../src/editor/model/gestures.ts'
import { linkTargets, missingRoles } from '../src/editor/model/reading.ts'
import { occurrences } from '../src/editor/model/text-units.ts'
import { projectWith } from './editor-support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

/** An editor on the real server, worked in terms of words and label names. */
async function sit(text = '😀𠮷田说，甲县发生地震，3人受伤，甲县停课。') {
  const project = await projectWith(lab, text)
  const tab = await project.tab()
  const editor = await tab.edit(project.ids[0]!)
  const say = (mark: Mark) => describeMark(editor.state.review, editor.state.text, mark)
  const marks = () => editor.state.review.marks.map(say).sort()
  const find = (words: string) => editor.state.review.marks.find(mark => say(mark) === words)!
  const offered = () => {
    const { mode } = editor.state.tool
    return mode.is === 'picking' ? choicesFor(editor.work, mode.subject) : []
  }
  const choose = (name: string) =>
    editor.input({ is: 'choose', choice: offered().find(each => each.label.name === name)! })
  function select(words: string) {
    const { start, end } = occurrences(editor.state.text, words, false)[0]!
    editor.input({ is: 'select', selection: { anchor: start, head: end, exact: false } })
    editor.input({ is: 'confirm' })
  }
  function label(words: string, name: string) {
    select(words)
    choose(name)
  }
  function relabel(words: string, name: string) {
    editor.input({ is: 'enter', mode: { is: 'picking', subject: { is: 'mark', id: find(words).id } } })
    choose(name)
  }
  const connect = (from: string, to: string) => editor.input({ is: 'connect', from: find(from).id, to: find(to).id })
  /** The server must hold what is shown, and undoing and redoing everything must lead there and back. */
  async function expectMarks(...expected: string[]) {
    expect(marks()).toEqual(expected.sort())
    const steps = editor.state.done.length
    for (let i = 0; i < steps; i++) editor.undo()
    expect(marks()).toEqual([])
    for (let i = 0; i < steps; i++) editor.redo()
    expect(marks()).toEqual(expected)
    expect((await tab.settle()).waiting).toEqual([])
    expect((await project.saved(project.ids[0]!)).marks).toEqual(editor.state.document.set.marks)
  }
  return {
    editor,
    find,
    select,
    label,
    relabel,
    connect,
    choose,
    expectMarks,
    names: () => offered().map(each => each.label.name),
  }
}

describe('labelling', () => {
  test('offsets count code points, and spans may nest and overlap', async () => {
    const { label, find, expectMarks } = await sit()
    label('𠮷田', 'Person')
    label('甲县', 'Place')
    label('甲县发生地震', 'Quake')
    label('地震，3人', 'Injury')
    expect(find('Place: 甲县')).toMatchObject({ span: { start: 5, end: 7 } })
    await expectMarks('Person: 𠮷田', 'Place: 甲县', 'Quake: 甲县发生地震', 'Injury: 地震，3人')
  })

  test('a role takes bare text, an entity or an event, and one entity serves two events', async () => {
    const { label, connect, choose, find, expectMarks } = await sit()
    label('甲县', 'Place')
    label('地震', 'Quake')
    label('甲县', 'Where')
    label('受伤', 'Injury')
    label('3人', 'Who')
    connect('Injury: 受伤', 'Place: 甲县')
    choose('Where')
    connect('Injury: 受伤', 'Quake: 地震')
    choose('Cause')
    expect(find('Where: 甲县')).toMatchObject({ filler: { ref: find('Place: 甲县').id } })
    await expectMarks(
      'Place: 甲县',
      'Quake: 地震',
      'Where: 甲县',
      'Injury: 受伤',
      'Who: 3人',
      'Where: 甲县',
      'Cause: 地震',
    )
  })

  test('a trigger carries two events, but an entity is not labelled twice', async () => {
    const { editor, label, expectMarks } = await sit()
    for (const _ of [1, 2]) label('受伤', 'Injury')
    for (const _ of [1, 2]) label('甲县', 'Place')
    expect(editor.state.notice).toMatchObject({ problem: { code: 'mark.duplicate' } })
    await expectMarks('Injury: 受伤', 'Injury: 受伤', 'Place: 甲县')
  })

  test('every other occurrence is labelled in one step', async () => {
    const { editor, label, find, expectMarks } = await sit('Rain, then Rain in Rainham; Rain.')
    label('Rain', 'Place')
    editor.perform(
      labelEverywhere(editor.state.review, editor.state.text, find('Place: Rain') as NodeMark, editor.work.newId),
    )
    expect(editor.state.done).toHaveLength(2)
    await expectMarks('Place: Rain', 'Place: Rain', 'Place: Rain')
  })
})

describe('only what the schema allows is offered', () => {
  test('a full role is left out, and an empty required one is reported', async () => {
    const { editor, label, select, choose, names } = await sit()
    label('地震', 'Quake')
    expect(missingRoles(editor.state.review)).toMatchObject([{ slots: [{ role: 'where' }] }])
    select('甲县')
    expect(names()).toEqual(['Where', 'Quake', 'Injury', 'Place', 'Person'])
    choose('Where')
    select('3人')
    expect(names()).toEqual(['Quake', 'Injury', 'Place', 'Person'])
    expect(missingRoles(editor.state.review)).toEqual([])
  })

  test('the only possible link is made at once, in the direction that is allowed', async () => {
    const { editor, label, connect, find, expectMarks } = await sit()
    label('𠮷田', 'Person')
    label('甲县', 'Place')
    label('地震', 'Quake')
    expect(linkTargets(editor.work, find('Quake: 地震') as NodeMark)).toEqual([find('Place: 甲县')])
    connect('Quake: 地震', 'Person: 𠮷田')
    expect(editor.state.notice).toEqual({ is: 'nothingFits' })
    connect('Place: 甲县', 'Person: 𠮷田')
    await expectMarks('Person: 𠮷田', 'Place: 甲县', 'Quake: 地震', 'Lives in: 𠮷田 → 甲县')
  })
})

describe('changing a mark', () => {
  async function report() {
    const desk = await sit()
    const { label, connect } = desk
    label('甲县', 'Place')
    label('受伤', 'Injury')
    label('3人', 'Who')
    label('地震', 'Quake')
    label('甲县', 'Where')
    connect('Quake: 地震', 'Injury: 受伤')
    return desk
  }
  const others = ['Injury: 受伤', 'Who: 3人']

  test('relabelling keeps the links, and drops attributes that the new type lacks', async () => {
    const { editor, relabel, find, expectMarks } = await report()
    editor.perform(setAttribute(editor.state.review, find('Quake: 地震') as NodeMark, 'forecast', true))
    relabel('Quake: 地震', 'Injury')
    expect((find('Injury: 地震') as NodeMark).attributes).toBeUndefined()
    await expectMarks(...others, 'Place: 甲县', 'Injury: 地震', 'Where: 甲县', 'Causes: 地震 → 受伤')
  })

  test('a role that cannot take the relabelled entity keeps its text', async () => {
    const { relabel, expectMarks } = await report()
    relabel('Place: 甲县', 'Person')
    await expectMarks(...others, 'Person: 甲县', 'Quake: 地震', 'Where: 甲县', 'Causes: 地震 → 受伤')
  })

  test('a link that cannot be kept is reported', async () => {
    const { editor, relabel } = await report()
    relabel('Injury: 受伤', 'Quake')
    expect(editor.state.notice).toEqual({ is: 'linksDropped', count: 1 })
  })

  test('a fragment is added, and a dragged edge keeps the gap', async () => {
    const { editor, find, select, expectMarks } = await report()
    const { id } = find('Quake: 地震')
    editor.input({ is: 'enter', mode: { is: 'reselecting', id, fragment: true } })
    select('停')
    editor.input({ is: 'grab', edge: 'end' })
    const { anchor, head } = editor.state.tool.selection!
    editor.input({ is: 'select', selection: { anchor, head: head + 1, exact: false } })
    editor.input({ is: 'confirm' })
    await expectMarks(...others, 'Place: 甲县', 'Quake: 地震 … 停课', 'Where: 甲县', 'Causes: 地震 … 停课 → 受伤')
  })

  test('deleting an event takes its links with it', async () => {
    const { editor, find, expectMarks } = await report()
    editor.perform(discard(editor.state.review, find('Quake: 地震').id))
    await expectMarks(...others, 'Place: 甲县')
  })

  test('Escape leaves any mode, and then the focus', async () => {
    const { editor } = await report()
    const { id } = editor.state.review.marks.filter(isNode).at(-1)!
    const modes = [
      { is: 'picking', subject: { is: 'mark', id } },
      { is: 'filling', event: id, role: 'where' },
      { is: 'linking', from: id },
      { is: 'reselecting', id, fragment: false },
    ] as const
    for (const mode of modes) {
      editor.focus(id)
      editor.input({ is: 'enter', mode })
      editor.input({ is: 'escape' })
      expect(editor.state.tool).toMatchObject({ mode: { is: 'idle' }, focus: id })
      editor.input({ is: 'escape' })
      expect(editor.state.tool.focus).toBeUndefined()
    }
  })
})
