import { limits } from '#api'
import { acceptSuggestions, isNode, isOpenSuggestion, isSymmetric, liveLabels, rejectSuggestions, revise } from '#core'
import { notifyDone, notifyProblem } from '../ui/problems.tsx'
import {
  answer,
  finish,
  focusedMark,
  labelAll,
  setExcluded,
  skip,
  startLink,
  startReselecting,
  stepThrough,
  stepWithin,
  takeSimilar,
} from './actions.ts'
import { useCommandText } from './command-strings.ts'
import { eventOf } from './model/choices.ts'
import type { Editor } from './model/editor.ts'
import { spanOf } from './model/gestures.ts'
import { selectedRange } from './model/tool.ts'
import { useText } from './strings.ts'
import type { DialogName, Workbench } from './workbench.ts'

type CommandGroup = 'labelling' | 'suggestions' | 'moving' | 'documents' | 'gold'

interface Command {
  readonly group: CommandGroup
  /** As `tinykeys` writes them. The first is the one shown. */
  readonly keys: readonly string[]
  /** What the command would do now, or nothing if it does not apply. */
  plan(editor: Editor, bench: Workbench): (() => void) | false | undefined
}

const command = (group: CommandGroup, keys: readonly string[], plan: Command['plan']): Command => ({
  group,
  keys,
  plan,
})

/** A command that needs the focused mark. */
const onFocus =
  (plan: (mark: NonNullable<ReturnType<typeof focusedMark>>, editor: Editor) => ReturnType<Command['plan']>) =>
  (editor: Editor) => {
    const mark = focusedMark(editor)
    return mark && editor.state.document.editable && plan(mark, editor)
  }

const withSuggestions = (run: (editor: Editor) => void) => (editor: Editor) =>
  editor.state.review.open.length > 0 && (() => run(editor))

const inQueue =
  (plan: Command['plan']): Command['plan'] =>
  (editor, bench) =>
    !bench.gold && plan(editor, bench)

const dialog = (name: DialogName) => (_: Editor, bench: Workbench) => () => bench.openDialog(name)

const suggested = (editor: Editor, id: string) => isOpenSuggestion(editor.state.review, id)

async function stockUp({ desk }: Workbench) {
  await desk.restock(limits.queueLength)
  notifyDone(useText.now()('stockedUp', { count: desk.store.getState().ahead.length }))
}

/** Everything that has a name in the command palette and the shortcut sheet. */
export const commands = {
  find: command('labelling', ['f', '/', '$mod+f'], dialog('find')),
  relabel: command(
    'labelling',
    ['r'],
    onFocus(
      ({ id }, editor) =>
        () =>
          editor.input({ is: 'enter', mode: { is: 'picking', subject: { is: 'mark', id } } }),
    ),
  ),
  link: command(
    'labelling',
    ['l'],
    onFocus((mark, editor) => isNode(mark) && (() => startLink(editor, mark))),
  ),
  flip: command(
    'labelling',
    ['Shift+l'],
    onFocus((mark, editor) => {
      const { review } = editor.state
      if (mark.kind !== 'relation' || isSymmetric(review.schema, mark.label)) return false
      return () => editor.perform(revise(review, { ...mark, from: mark.to, to: mark.from }))
    }),
  ),
  reselect: command(
    'labelling',
    ['b'],
    onFocus((mark, editor) => spanOf(editor.state.review, mark) && (() => startReselecting(editor, mark, false))),
  ),
  fragment: command(
    'labelling',
    ['Shift+f'],
    onFocus((mark, editor) => spanOf(editor.state.review, mark) && (() => startReselecting(editor, mark, true))),
  ),
  everywhere: command(
    'labelling',
    ['e'],
    onFocus((mark, editor) => isNode(mark) && !mark.span.fragments && (() => labelAll(editor, mark))),
  ),
  classify: command(
    'labelling',
    ['c'],
    editor =>
      liveLabels(editor.state.review.schema, 'class').length > 0 &&
      (() => editor.input({ is: 'enter', mode: { is: 'picking', subject: { is: 'document' } } })),
  ),
  remove: command(
    'labelling',
    ['Delete', 'Backspace', 'x'],
    onFocus(({ id }, editor) => !suggested(editor, id) && (() => answer(editor, id, 'discard', false))),
  ),
  undo: command('labelling', ['$mod+z'], editor => editor.state.done.length > 0 && (() => editor.undo())),
  redo: command(
    'labelling',
    ['$mod+Shift+z', '$mod+y'],
    editor => editor.state.undone.length > 0 && (() => editor.redo()),
  ),

  nextSuggestion: command(
    'suggestions',
    ['n'],
    withSuggestions(editor => stepThrough(editor, 'suggestions', 1)),
  ),
  previousSuggestion: command(
    'suggestions',
    ['Shift+n'],
    withSuggestions(editor => stepThrough(editor, 'suggestions', -1)),
  ),
  accept: command(
    'suggestions',
    ['a', 'Enter'],
    onFocus(({ id }, editor) => {
      const waiting = editor.state.review.open.some(
        mark => mark.id === id || (mark.kind === 'argument' && mark.event === id),
      )
      return waiting && (() => answer(editor, id, 'accept', true))
    }),
  ),
  reject: command(
    'suggestions',
    ['x', 'Delete', 'Backspace'],
    onFocus(({ id }, editor) => suggested(editor, id) && (() => answer(editor, id, 'discard', true))),
  ),
  acceptAll: command(
    'suggestions',
    ['Shift+a'],
    withSuggestions(editor => editor.perform(acceptSuggestions(editor.state.review))),
  ),
  rejectAll: command(
    'suggestions',
    ['Shift+x'],
    withSuggestions(editor => editor.perform(rejectSuggestions(editor.state.review))),
  ),

  nextAnnotation: command('moving', ['j'], editor => () => stepThrough(editor, 'annotations', 1)),
  previousAnnotation: command('moving', ['k'], editor => () => stepThrough(editor, 'annotations', -1)),
  nextArgument: command(
    'moving',
    ['Shift+j'],
    editor => eventOf(editor.state.review, editor.state.tool.focus) && (() => stepWithin(editor, 1)),
  ),
  previousArgument: command(
    'moving',
    ['Shift+k'],
    editor => eventOf(editor.state.review, editor.state.tool.focus) && (() => stepWithin(editor, -1)),
  ),
  palette: command('moving', ['$mod+k'], dialog('palette')),
  shortcuts: command('moving', ['Shift+?', '?'], dialog('shortcuts')),

  finish: command(
    'documents',
    ['$mod+Enter'],
    inQueue((editor, bench) => () => finish(bench, editor)),
  ),
  skip: command(
    'documents',
    ['Shift+s'],
    inQueue((editor, bench) => () => skip(bench, editor)),
  ),
  back: command(
    'documents',
    ['Shift+b'],
    inQueue((_, { desk }) => desk.store.getState().behind.length > 0 && (() => desk.back())),
  ),
  similar: command(
    'documents',
    ['Shift+m'],
    inQueue((editor, bench) => () => takeSimilar(bench, editor).catch(notifyProblem)),
  ),
  exclude: command(
    'documents',
    ['Shift+i'],
    inQueue(
      (editor, bench) =>
        !editor.state.document.excluded && (() => setExcluded(bench, editor, true).catch(notifyProblem)),
    ),
  ),
  include: command(
    'documents',
    [],
    (editor, bench) => editor.state.document.excluded && (() => setExcluded(bench, editor, false).catch(notifyProblem)),
  ),
  comment: command(
    'documents',
    ['m'],
    (_, { store }) =>
      () =>
        store.setState(old => ({ tab: 'comments', commentCalls: old.commentCalls + 1 })),
  ),
  correctText: command(
    'documents',
    ['Shift+t'],
    ({ state }, bench) => bench.manager && selectedRange(state, state.tool) && (() => bench.openDialog('correction')),
  ),
  reopen: command(
    'documents',
    [],
    editor => editor.state.document.set.status !== 'open' && (() => editor.commit({ status: 'open' })),
  ),
  stockUp: command(
    'documents',
    [],
    inQueue((_, bench) => () => stockUp(bench).catch(notifyProblem)),
  ),
  leaveGold: command('gold', ['$mod+Enter'], (_, bench) => bench.gold && (() => bench.desk.advance())),
} satisfies Record<string, Command>

export type CommandName = keyof typeof commands

export const commandNames = Object.keys(commands) as CommandName[]

export function runCommand(name: CommandName, bench: Workbench): boolean {
  const action = bench.editor && commands[name].plan(bench.editor, bench)
  if (action) action()
  return !!action
}

const apple = /Mac|iPhone|iPad/.test(navigator.platform)

/** A key as a person would write it. */
const keyText = (binding: string) =>
  binding
    .replace('Shift+?', '?')
    .replace('$mod+', apple ? '⌘' : 'Ctrl+')
    .replace('Shift+', apple ? '⇧' : 'Shift+')
    .replace('Delete', 'Del')
    .replace(/(?<![A-Za-z])[a-z]$/, letter => letter.toUpperCase())

export const keyOf = (name: CommandName) => commands[name].keys[0] && keyText(commands[name].keys[0])

/** A command's name with its key, for a tooltip. */
export function useCommandTitle() {
  const t = useCommandText()
  return (name: CommandName) => (keyOf(name) ? `${t(name)} (${keyOf(name)})` : t(name))
}
