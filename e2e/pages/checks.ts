import AxeBuilder from '@axe-core/playwright'
import { expect, type Locator, type Page } from '@playwright/test'

/** Fails on any serious or critical finding, once the page has stopped loading and fading. */
export async function expectAccessible(page: Page) {
  await expect(page.getByRole('status', { name: /^(Loading|加载中)$/ })).toHaveCount(0)
  await page.waitForFunction(() => document.getAnimations().every(each => !(each instanceof CSSTransition)))
  const { violations } = await new AxeBuilder({ page }).analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  )
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true })

export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name, exact: true })

export const field = (within: Page | Locator, name: string) =>
  within.getByLabel(name, { exact: true }).and(within.locator('input, textarea'))

export async function choose(page: Page, name: string, option: string) {
  await field(page, name).click()
  await page.getByRole('option', { name: option, exact: true }).click()
}

export async function enter(page: Page, name: string, text: string) {
  await field(page, name).fill(text)
  await page.keyboard.press('Enter')
}
