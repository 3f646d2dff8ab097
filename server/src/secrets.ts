import { createHash, randomBytes } from 'node:crypto'

export const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')

/** Ids made later sort later, which keeps inserts together in an index. The first letter keeps one from reading as a number. */
export const newId = () => `i${Date.now().toString(36)}${randomBytes(8).toString('hex')}`

/** The token is shown once, and only its hash is stored. */
export function newToken(prefix: string) {
  const token = `${prefix}_${randomBytes(24).toString('hex')}`
  return { token, hash: sha256(token) }
}
