import type { BrowserContext, Page } from '@playwright/test'

/** `edit`: the tags have changed. `next`: another document is shown, with suggestions. */
type Outcome = 'edit' | 'next'

declare global {
  var stopwatch: { opened: Promise<number>; arm(outcome: Outcome): void; result?: Promise<number> }
}

function stopwatchInPage() {
  /** When the first frame in which `shown` holds has been painted: a task queued in a frame runs after its paint. */
  const painted = (shown: () => boolean) =>
    new Promise<number>(resolve =>
      requestAnimationFrame(function check() {
        if (shown()) void scheduler.postTask(() => resolve(performance.now()), { priority: 'user-blocking' })
        else requestAnimationFrame(check)
      }),
    )
  const tags = () => Array.from(document.querySelectorAll('[data-mark]'), tag => tag.ariaLabel).join()
  const title = () => document.querySelector('h1')?.textContent

  globalThis.stopwatch = {
    opened: location.search ? painted(() => tags() !== '') : Promise.resolve(0),
    arm(outcome) {
      const [oldTags, oldTitle] = [tags(), title()]
      const shown = () =>
        outcome === 'edit'
          ? tags() !== oldTags
          : title() !== oldTitle && !!document.querySelector('[data-row] [data-suggested]')
      stopwatch.result = new Promise(resolve => {
        const onKey = async (event: KeyboardEvent) => {
          if (event.key === 'Shift' || event.key === 'Control') return
          removeEventListener('keydown', onKey, true)
          resolve((await painted(shown)) - event.timeStamp)
        }
        addEventListener('keydown', onKey, true)
      })
    },
  }
}

/** The compiler that runs the benchmark wraps functions in a `__name` helper, which the page does not have. */
export const installStopwatch = (context: BrowserContext) =>
  context.addInitScript(`globalThis.__name = value => value; (${stopwatchInPage})()`)

/** Milliseconds from a key going down until its outcome is painted, the wait for the frame included. */
export async function timeKey(page: Page, key: string, outcome: Outcome): Promise<number> {
  await page.evaluate(wanted => stopwatch.arm(wanted), outcome)
  await page.keyboard.press(key, { delay: 60 })
  return page.evaluate(() => {
    const never = new Promise<never>((_, reject) => setTimeout(reject, 20_000, new Error('The key had no effect')))
    return Promise.race([stopwatch.result!, never])
  })
}

/** Milliseconds from the start of loading the page until its first tags are painted. */
export async function timeOpening(page: Page, address: string): Promise<number> {
  await page.goto(address)
  return page.evaluate(() => stopwatch.opened)
}

export const quantile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!
