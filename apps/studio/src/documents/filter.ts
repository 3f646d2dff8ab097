import type { DocumentFilter } from '#api'

/** The page's search parameters are named as the API's filter is. */
export const filterNames = [
  'query',
  'state',
  'myStatus',
  'annotator',
  'label',
  'unknownLabel',
  'origin',
  'metaKey',
  'metaValue',
  'importId',
] as const satisfies (keyof DocumentFilter)[]

export const sorts = {
  byNumber: { sort: 'number', descending: false },
  byNewest: { sort: 'number', descending: true },
  byUpdated: { sort: 'updated', descending: true },
  byName: { sort: 'name', descending: false },
  byShortest: { sort: 'length', descending: false },
  byLongest: { sort: 'length', descending: true },
  byUncertainty: { sort: 'uncertainty', descending: true },
} as const

export type SortName = keyof typeof sorts
