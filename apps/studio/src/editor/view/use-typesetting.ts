import { useLayoutEffect, useMemo, useRef, useState } from 'react'
import { breakLines } from './lines.ts'
import { createRuler, type Ruler } from './ruler.ts'

/** Wraps a text to the width of `columnRef`, and again when that changes or a font arrives. */
export function useTypesetting(text: string) {
  const columnRef = useRef<HTMLDivElement>(null)
  const textRef = useRef<HTMLDivElement>(null)
  const labelRef = useRef<HTMLDivElement>(null)
  const [setting, setSetting] = useState<{ ruler: Ruler; width: number }>()

  useLayoutEffect(() => {
    const column = columnRef.current!
    let width = 0
    const reset = () => {
      width = column.clientWidth
      if (width > 0) setSetting({ ruler: createRuler(textRef.current!, labelRef.current!), width })
    }
    reset()
    const observer = new ResizeObserver(() => column.clientWidth !== width && reset())
    observer.observe(column)
    document.fonts.addEventListener('loadingdone', reset)
    return () => {
      observer.disconnect()
      document.fonts.removeEventListener('loadingdone', reset)
    }
  }, [])

  const page = useMemo(
    () => setting && { ...setting, lines: breakLines(text, setting.width, setting.ruler.characterWidth) },
    [text, setting],
  )
  return { columnRef, textRef, labelRef, page }
}

export type Page = NonNullable<ReturnType<typeof useTypesetting>['page']>
