import { posix } from 'node:path'

/** In lower case and without the dot. */
export const extensionOf = (name: string) => posix.extname(name).slice(1).toLowerCase()

export const withoutExtension = (name: string) => name.slice(0, name.length - posix.extname(name).length)

/** The file's name without its folder and extension. */
export const stemOf = (name: string) => withoutExtension(posix.basename(name))
