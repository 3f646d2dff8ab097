import { expect, type Locator, type Page } from '@playwright/test'

interface Point {
  readonly x: number
  readonly y: number
}

/** Where the browser has drawn the first and the last character of some words, found without the editor's help. */
function edgesOf([words, nth]: readonly [string, number]): { from: Point; to: Point } | undefined {
  const nodes = Array.from(document.querySelectorAll('[data-row] > [data-start]'), row => row.firstChild ?? []).flat()
  const all = nodes.map(node => node.textContent).join('')
  let start = -1
  for (let i = 0; i <= nth; i++) start = all.indexOf(words, start + 1)
  if (start < 0) return undefined
  const characters = [...words]
  const [first, last] = [
    [start, characters[0]!.length],
    [start + words.length - characters.at(-1)!.length, characters.at(-1)!.length],
  ].map(([offset, size]) => {
    let at = offset!
    const node = nodes.find(each => {
      if (at < each.textContent!.length) return true
      at -= each.textContent!.length
      return false
    })!
    if (offset === start) node.parentElement!.scrollIntoView({ block: 'nearest' })
    const range = document.createRange()
    range.setStart(node, at)
    range.setEnd(node, at + size!)
    return range.getBoundingClientRect()
  }) as [DOMRect, DOMRect]
  const rtl = /\p{sc=Arabic}|\p{sc=Hebrew}/u.test(words)
  return {
    from: { x: rtl ? first.right - 1 : first.left + 1, y: first.top + first.height / 2 },
    to: { x: rtl ? last.left + 1 : last.right - 1, y: last.top + last.height / 2 },
  }
}

async function middleOf(target: Locator): Promise<Point> {
  const { x, y, width, height } = (await target.boundingBox())!
  return { x: x + width / 2, y: y + height / 2 }
}

/** Works the editor as a person would, in terms of words and label names. The interface must be in English. */
export function editorOn(page: Page) {
  const text = page.getByRole('region', { name: 'Document text' })
  const saveState = page.getByTestId('save-state')
  /** By what a screen reader says of it: `Quake: 地震`, `Causal: 地震 → 受伤`, `Suggested Place: 甲县`. */
  const tag = (name: string) => text.getByRole('button', { name, exact: true })

  async function locate(words: string, nth = 0) {
    await expect(text.locator('[data-row]').first()).toBeVisible()
    const edges = await page.evaluate(edgesOf, [words, nth] as const)
    if (!edges) throw new Error(`"${words}" is not on the page`)
    return edges
  }

  async function drag(from: Point, to: Point) {
    await page.mouse.move(from.x, from.y)
    await page.mouse.down()
    await page.mouse.move(to.x, to.y, { steps: 2 })
    await page.mouse.up()
  }

  async function select(words: string, nth = 0) {
    const { from, to } = await locate(words, nth)
    await drag(from, to)
  }

  const choose = (label: string) => page.getByRole('option', { name: label, exact: true }).click()

  return {
    text,
    tag,
    saveState,
    card: page.getByRole('region', { name: 'In focus' }),
    locate,
    drag,
    select,
    choose,
    /** A role's name works too, while its event is in focus. */
    async label(words: string, label: string, nth = 0) {
      await select(words, nth)
      await choose(label)
    },
    /** Leave `label` out where the schema allows only one link, which is then made at once. */
    async link(from: string, to: string, label?: string) {
      await drag(await middleOf(tag(from).first()), await middleOf(tag(to).first()))
      if (label) await choose(label)
    },
    async dragEdge(edge: 'start' | 'end', words: string) {
      const { from, to } = await locate(words)
      await drag(await middleOf(text.locator(`[data-edge=${edge}]`)), edge === 'start' ? from : to)
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key)
    },
    saved: () => expect(saveState).toHaveText('Saved', { timeout: 30_000 }),
    /** The page can now be reloaded without the server. */
    keptForOffline: () => expect.poll(() => page.evaluate(async () => !!(await caches.match('/')))).toBe(true),
    finish: () => page.getByRole('button', { name: 'Finish and next' }).click(),
  }
}
