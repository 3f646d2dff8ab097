/**
 * brat allows only ASCII letters, digits, `_` and `-` in names, so any other character is written as `_uXXXX_` and
 * shown properly through visual.conf. A final digit is escaped too where it would read as the number of a repeated role.
 */
export const bratName = (name: string, isRole = false) =>
  name.replace(
    isRole ? /[^A-Za-z0-9_-]|_(?=u[0-9A-F]{2})|\d$/gu : /[^A-Za-z0-9_-]|_(?=u[0-9A-F]{2})/gu,
    char => `_u${char.codePointAt(0)!.toString(16).toUpperCase().padStart(2, '0')}_`,
  )

export const plainName = (name: string) =>
  name.replace(/_u((?:10|[0-9A-F])?[0-9A-F]{2,4})_/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)))

/** `Theme2` is a second `Theme`, but `Arg2` is a role of its own. */
export const roleName = (name: string) => plainName(/^arg\d$/i.test(name) ? name : name.replace(/(?<=\D)\d+$/, ''))
