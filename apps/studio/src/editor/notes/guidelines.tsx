import { useProject } from '../../api/project.ts'
import { Markdown } from '../../ui/markdown.tsx'
import classes from '../panels/side-panel.module.css'

export function Guidelines() {
  const { guidelines } = useProject()
  return (
    guidelines && (
      <div className={classes.guidelines}>
        <Markdown>{guidelines}</Markdown>
      </div>
    )
  )
}
