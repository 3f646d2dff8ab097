import { AxeBuilder } from '@axe-core/playwright'
import type { Label } from '#core'
import { longDocument } from './editor/documents.ts'
import { labels, openEditor, report } from './editor/project.ts'
import { expect, test } from './support/index.ts'

test('events, roles and relations are labelled with the mouse, after an emoji and a rare character', async ({
  page,
  admin,
}) => {
  const editor = await openEditor(page, admin, [report])
  await editor.label('𠮷田', 'Person')
  await editor.label('甲县', 'Place')
  await editor.link('Place: 甲县', 'Person: 𠮷田')
  await editor.label('地震', 'Quake')
  await editor.label('甲县', 'Where')
  await editor.label('受伤', 'Injury')
  await expect(editor.card).toContainText('Required')
  await editor.label('3人', 'Victim')
  await editor.link('Injury: 受伤', 'Place: 甲县', 'Where')
  await editor.link('Quake: 地震', 'Injury: 受伤', 'Causal')
  await editor.label('地震', 'Damage')
  await editor.label('甲县发生地震', 'Place')
  const marks = [
    'Person: 𠮷田',
    'Place: 甲县',
    'Lives in: 𠮷田 → 甲县',
    'Quake: 地震',
    'Where: 甲县',
    'Where: 甲县',
    'Injury: 受伤',
    'Victim: 3人',
    'Causal: 地震 → 受伤',
    'Damage: 地震',
  ]
  await editor.expectSaved(...marks, 'Place: 甲县发生地震')
  expect((await editor.work()).marks.find(mark => mark.label === 'quake')).toMatchObject({
    span: { start: 10, end: 12 },
  })

  await page.getByRole('button', { name: 'Undo' }).click()
  await editor.expectSaved(...marks)
  await page.getByRole('button', { name: 'Redo' }).click()
  await editor.expectSaved(...marks, 'Place: 甲县发生地震')

  await editor.tag('Injury: 受伤').click()
  const stateOf = (name: string) => editor.tag(name).locator('..')
  await expect(stateOf('Victim: 3人')).toHaveAttribute('data-state', 'lit')
  await expect(stateOf('Damage: 地震')).not.toHaveAttribute('data-state')
  await page.getByRole('tab', { name: 'Graph' }).click()
  await expect(page.getByRole('tabpanel').getByRole('button')).toHaveText(['地震', '受伤', 'Causal'])

  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    await editor.select('房屋')
    const { violations } = await new AxeBuilder({ page }).analyze()
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([])
    await editor.press('Escape')
  }
})

test('three events and two relations are labelled by keyboard alone', async ({ page, admin }) => {
  const editor = await openEditor(page, admin, [report, '乙市出现暴雨。'])
  const times = (count: number, key: string) => Array<string>(count).fill(key)
  async function find(words: string) {
    await editor.press('f')
    await page.keyboard.insertText(words)
    await editor.press('Enter')
  }
  await editor.press(...times(10, 'ArrowRight'), ...times(2, 'Shift+ArrowRight'), '1')
  await find('甲县')
  await editor.press('Shift+Digit1')
  await find('受伤')
  await editor.press('Enter', 'i', 'n', 'j', 'Enter')
  await find('倒塌')
  await editor.press('3')
  await editor.press('l', 'Enter', 'ArrowDown', 'Enter', 'r', 'Enter', 'Shift+L')
  await editor.press('Escape', 'j', 'l', '1')
  const marks = [
    'Quake: 地震',
    'Where: 甲县',
    'Injury: 受伤',
    'Damage: 倒塌',
    'Causal: 地震 → 倒塌',
    'Causal: 地震 → 受伤',
  ]
  await editor.expectSaved(...marks)

  await editor.press('Control+Enter')
  await expect(page.getByRole('dialog')).toContainText('Injury: 受伤 lacks Victim')
  await expect(page.getByRole('button', { name: 'Show me' })).toBeFocused()
  await editor.press('Enter', 'Shift+Digit1', 'ArrowLeft', 'ArrowRight', 'Shift+ArrowLeft', 'Shift+ArrowLeft')
  await editor.press('Enter', 'Control+z', 'Control+Shift+Z', 'Control+Enter')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('report-2')
  await editor.expectSaved(...marks, 'Victim: 3人')
  expect((await editor.work()).status).toBe('finished')

  await editor.press('c', 'Enter', 'Shift+B')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('report-1')
  await editor.press('Shift+S')
  await expect(page.getByRole('button', { name: 'No event here', pressed: true })).toBeVisible()
  await editor.press('Shift+S')
  await expect(page.getByText('Nothing is left for you to label')).toBeVisible()
  await editor.saved()
  expect(await editor.work(editor.ids[1])).toMatchObject({ status: 'skipped', said: ['No event here: '] })
})

test('a span is moved, split, relabelled and repeated without losing its links', async ({ page, admin }) => {
  const editor = await openEditor(page, admin, [report])
  await editor.label('甲', 'Place')
  await editor.dragEdge('end', '甲县')
  await editor.card.getByRole('button', { name: 'Label all' }).click()
  await editor.label('房屋', 'Quake')
  await editor.card.getByRole('button', { name: 'Fill Where' }).click()
  await editor.tag('Place: 甲县').first().click()
  await editor.card.getByRole('button', { name: 'Add fragment' }).click()
  await editor.select('停课')
  await editor.card.getByRole('checkbox', { name: 'forecast' }).click()
  await expect(editor.tag('Quake: 房屋 … 停课')).toHaveText('Quake · forecast')
  await editor.tag('Quake: 房屋 … 停课').dblclick()
  await editor.choose('Damage')
  await editor.expectSaved('Place: 甲县', 'Place: 甲县', 'Damage: 房屋 停课', 'Where: 甲县')
})

test('offsets are right across line breaks, spaces, wraps, scrolling and right-to-left text', async ({
  page,
  admin,
}) => {
  const wrapped = `Sirens ${'sounded and '.repeat(9)}stopped`
  const filler = Array.from({ length: 60 }, (_, i) => `Line ${i}.\n`).join('')
  const text = `Flood\r\n\r\nCedar  Creek rose;\tthunderstorms came.\r\nضرب زلزال مدينة Agadir أمس\n${wrapped}\n${filler}Over.`
  const editor = await openEditor(page, admin, [text], { language: 'en' })
  await editor.label('edar  Cre', 'Place')
  await editor.label(' rose', 'Damage')
  await page.keyboard.down('Alt')
  await editor.select('thunder')
  await page.keyboard.up('Alt')
  await editor.choose('Quake')
  await editor.label('زلزال', 'Quake')
  await editor.label('Agadir', 'Place')
  await editor.label(wrapped, 'Person')

  const { from } = await editor.locate('Line 0')
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(from.x + 300, page.viewportSize()!.height - 5, { steps: 3 })
  await expect(editor.text.getByText('Over.')).toBeInViewport()
  await page.mouse.up()
  await editor.choose('Injury')
  await editor.expectSaved(
    'Place: Cedar  Creek',
    'Damage: rose',
    'Quake: thunder',
    'Quake: زلزال',
    'Place: Agadir',
    `Person: ${wrapped}`,
    `Injury: ${filler}Over.`,
  )
})

test('one of 200 labels is found by pinyin initials, and keys wait for the input method', async ({ page, admin }) => {
  const many = Array.from(
    { length: 200 },
    (_, i): Label => ({ id: `l${i}`, kind: 'entity', name: i === 150 ? '经济损失' : `类别${i}`, since: 0 }),
  )
  const guidelines = '## Triggers\n\nTake the **shortest** word. <img src=x onerror=alert(1)>'
  const editor = await openEditor(page, admin, [report], { labels: [...labels, ...many], guidelines })
  await editor.select('房屋')
  await page.getByRole('combobox').dispatchEvent('keydown', { key: '1', code: 'Digit1', isComposing: true })
  await editor.press('Control+c', 'Control+v')
  await expect(page.getByRole('combobox')).toHaveValue('房屋')
  await page.getByRole('combobox').fill('jjss')
  await expect(page.getByRole('option')).toHaveText(['经济损失'])
  await editor.press('Enter')
  await editor.text.dispatchEvent('keydown', { key: 'x', code: 'KeyX', isComposing: true })
  await editor.press('Control+k')
  await page.keyboard.type('shortc')
  await editor.press('Enter')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Finish and next')
  await editor.press('Escape')
  await editor.expectSaved('经济损失: 房屋')

  await page.getByRole('tab', { name: 'Guide' }).click()
  await expect(page.getByRole('tabpanel')).toContainText('Take the shortest word. <img')
  await expect(page.getByRole('tabpanel')).toContainText('Something is broken.')
})

test('a document of 100,000 characters draws only what is in sight, and is labelled at its far end', async ({
  page,
  admin,
}) => {
  const long = longDocument(1)
  const editor = await openEditor(page, admin, [], {
    labels: [],
    documents: [{ ...long, text: `${long.text}最后堤坝决口。` }],
  })
  await expect(editor.tag('Injury: 受伤').first()).toBeVisible()
  await editor.press('f')
  await page.keyboard.insertText('决口')
  await editor.press('Enter', 'Enter')
  await editor.choose('Fire')
  await expect(editor.tag('Fire: 决口')).toBeInViewport()
  await editor.label('堤坝', 'Where')
  await page.setViewportSize({ width: 1000, height: 720 })
  await expect(editor.tag('Where: 堤坝')).toBeInViewport()
  expect(await editor.text.locator('[data-row]').count()).toBeLessThan(30)
  await editor.saved()
  expect((await editor.work()).said).toEqual(expect.arrayContaining(['Fire: 决口', 'Where: 堤坝']))
})
