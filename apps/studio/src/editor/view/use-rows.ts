import { useVirtualizer } from '@tanstack/react-virtual'
import { type RefObject, useLayoutEffect, useMemo } from 'react'
import type { IndexedText, MarkId, MarkIndex, Schema } from '#core'
import { captions } from './captions.ts'
import type { MeasuredLine } from './geometry.ts'
import { layOutRow, type RowLayout } from './row-layout.ts'
import { type RowContent, sortIntoRows } from './scene.ts'
import type { Page } from './use-typesetting.ts'

export interface Content {
  readonly text: IndexedText
  readonly schema: Schema
  /** Every mark to draw. They must be valid among themselves. */
  readonly index: MarkIndex
  isSuggestion(id: MarkId): boolean
}

export interface LaidRow {
  readonly line: MeasuredLine
  readonly layout: RowLayout
}

const bare: RowContent = { nodes: [], roles: [], routes: [] }
/** A shorter text is drawn whole, so that the browser's own search and screen readers find all of it. */
const drawnWhole = 24
const usualHeight = 70

/** Lays out the rows on and near the screen, and only those, however long the text is. */
export function useRows(page: Page, content: Content, scroller: RefObject<HTMLElement | null>) {
  const { text, schema, index, isSuggestion } = content
  const { lines, ruler, width } = page

  const rowOf = useMemo(() => {
    const contents = sortIntoRows(lines, index, isSuggestion)
    const words = captions(schema, text, index, ruler)
    const laid = new Map<number, LaidRow>()
    return (row: number) => {
      if (!laid.has(row)) {
        const line = ruler.measure(lines.all[row]!)
        laid.set(row, { line, layout: layOutRow({ row, line, width, content: contents.get(row) ?? bare, ...words }) })
      }
      return laid.get(row)!
    }
  }, [lines, ruler, width, text, schema, index, isSuggestion])

  const count = lines.all.length
  const long = count > drawnWhole
  const virtualizer = useVirtualizer({
    count,
    enabled: long,
    getScrollElement: () => scroller.current,
    estimateSize: () => usualHeight,
    overscan: 2,
    initialRect: { width, height: innerHeight },
    useFlushSync: false,
  })
  const items = virtualizer.getVirtualItems()
  const rows = (long ? items.map(item => item.index) : [...lines.all.keys()]).map(row => ({ row, ...rowOf(row) }))
  useLayoutEffect(() => {
    for (const { index: row, size } of items)
      if (size !== rowOf(row).layout.height) virtualizer.resizeItem(row, rowOf(row).layout.height)
  })

  const before = items[0]?.start ?? 0
  return { rows, rowOf, virtualizer, before, after: virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) }
}
