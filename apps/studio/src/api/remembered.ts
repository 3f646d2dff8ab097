import { isOutage } from './client.ts'

const prefix = 'spanloop.remembered.1.'

/** Keeps each answer, and gives the last one during an outage, so that the editor still opens. */
export async function remembered<Value>(key: string, fetch: () => Promise<Value>): Promise<Value> {
  try {
    const value = await fetch()
    keep(prefix + key, value)
    return value
  } catch (error) {
    const kept = isOutage(error) ? localStorage.getItem(prefix + key) : null
    if (kept === null) throw error
    return JSON.parse(kept)
  }
}

function keep(key: string, value: unknown) {
  try {
    localStorage.setItem(key, JSON.stringify(value))
  } catch {
    // The storage is full. Having no copy is better than having an old one.
    localStorage.removeItem(key)
  }
}

export function forgetAnswers() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key)
}
