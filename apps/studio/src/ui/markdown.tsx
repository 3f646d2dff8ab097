import { Typography } from '@mantine/core'
import ReactMarkdown, { type Components } from 'react-markdown'

/** The page keeps its own `h1`, and a link must not take an annotator away from their work. */
const components: Components = {
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer" style={{ textDecoration: 'underline' }}>
      {children}
    </a>
  ),
}

/** HTML in the text is shown as text. */
export function Markdown({ children }: { children: string }) {
  return (
    <Typography fz="sm">
      <ReactMarkdown components={components}>{children}</ReactMarkdown>
    </Typography>
  )
}
