import { hash, randomBytes, randomUUID } from 'node:crypto'

export const sha256 = (text: string) => hash('sha256', text)

/** Later ids sort later, which keeps inserts together in an index. The letter keeps one from reading as a number. */
export const newId = () => `i${Date.now().toString(36)}${randomUUID().slice(-12)}`

/** The token is shown once, and only its hash is stored. */
export function newToken(prefix: string) {
  const token = `${prefix}_${randomBytes(24).toString('hex')}`
  return { token, hash: sha256(token) }
}
