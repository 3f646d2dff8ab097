// The router would otherwise read parameters as JSON, and turn a search for 1e3 or 007 into a number.

export const parseSearch = (search: string) => Object.fromEntries(new URLSearchParams(search))

export function stringifySearch(search: Record<string, string | undefined>) {
  const query = new URLSearchParams(Object.entries(search).filter((entry): entry is [string, string] => !!entry[1]))
  return query.toString() && `?${query}`
}

/** A route's `validateSearch` for optional text parameters. */
export const textParameters =
  <Name extends string>(...names: Name[]) =>
  (search: Record<string, unknown>) =>
    Object.fromEntries(names.filter(name => search[name]).map(name => [name, search[name]])) as Partial<
      Record<Name, string>
    >
