import { Tooltip } from '@mantine/core'
import { useMediaQuery } from '@mantine/hooks'
import {
  IconDownload,
  IconFiles,
  IconGavel,
  IconHighlight,
  IconLayoutDashboard,
  IconListSearch,
  IconScale,
  IconSettings,
  IconSparkles,
  IconTags,
  IconUpload,
  IconUsers,
} from '@tabler/icons-react'
import { Link, Outlet, useMatch } from '@tanstack/react-router'
import { Fragment, useEffect } from 'react'
import { hasRole } from '#api'
import { useNewsPolling, useProject, useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { notifyProblem } from '../ui/problems.tsx'
import { Logo } from './brand.tsx'
import classes from './layout.module.css'
import { SignedIn } from './signed-in.tsx'
import { useText } from './strings.ts'
import { UserMenu } from './user-menu.tsx'

const sections = [
  [
    { name: 'overview', to: '/projects/$projectId', icon: IconLayoutDashboard, role: 'annotator' },
    { name: 'annotate', to: '/projects/$projectId/label', icon: IconHighlight, role: 'annotator' },
    { name: 'documents', to: '/projects/$projectId/documents', icon: IconFiles, role: 'annotator' },
    { name: 'concordance', to: '/projects/$projectId/concordance', icon: IconListSearch, role: 'annotator' },
    { name: 'models', to: '/projects/$projectId/models', icon: IconSparkles, role: 'annotator' },
    { name: 'agreement', to: '/projects/$projectId/agreement', icon: IconScale, role: 'reviewer' },
    { name: 'adjudication', to: '/projects/$projectId/adjudication', icon: IconGavel, role: 'reviewer' },
  ],
  [
    { name: 'schema', to: '/projects/$projectId/schema', icon: IconTags, role: 'manager' },
    { name: 'import', to: '/projects/$projectId/import', icon: IconUpload, role: 'manager' },
    { name: 'export', to: '/projects/$projectId/export', icon: IconDownload, role: 'manager' },
    { name: 'team', to: '/projects/$projectId/team', icon: IconUsers, role: 'manager' },
    { name: 'settings', to: '/projects/$projectId/settings', icon: IconSettings, role: 'manager' },
  ],
] as const

function Sidebar({ rail }: { rail: boolean }) {
  const t = useText()
  const project = useProject()
  const allowed = sections
    .map(section => section.filter(page => hasRole(project.role, page.role)))
    .filter(section => section.length > 0)
  return (
    <nav className={classes.sidebar} aria-label={t('navigation')}>
      <Tooltip label={t('allProjects')} position="right" disabled={!rail}>
        <Link to="/" className={`${classes.item} ${classes.home}`} aria-label={rail ? t('allProjects') : undefined}>
          <Logo />
          <span className={classes.text}>
            <small>{t('allProjects')}</small>
            <b title={project.name}>{project.name}</b>
          </span>
        </Link>
      </Tooltip>
      {allowed.map(section => (
        <Fragment key={section[0]!.name}>
          <hr />
          {section.map(({ name, to, icon: Icon }) => (
            <Tooltip key={name} label={t(name)} position="right" disabled={!rail}>
              <Link
                to={to}
                params={{ projectId: project.id }}
                activeOptions={{ exact: name === 'overview', includeSearch: false }}
                className={classes.item}
                aria-label={t(name)}
              >
                <Icon size={20} stroke={1.7} />
                <span className={classes.text}>{t(name)}</span>
              </Link>
            </Tooltip>
          ))}
        </Fragment>
      ))}
      <hr />
      <UserMenu position="right-end" />
    </nav>
  )
}

/** Edits that were left unsent go out from any page of the project, not only from the editor. */
function useOutbox() {
  const { id: userId } = useUser()
  const projectId = useProjectId()
  const schema = useSchema()
  useEffect(() => {
    import('../outbox/project-outbox.ts').then(
      ({ projectOutbox }) => projectOutbox(userId, projectId, schema),
      notifyProblem,
    )
  }, [userId, projectId, schema])
}

function Frame() {
  useNewsPolling()
  useOutbox()
  const t = useText()
  const editing = useMatch({ from: '/projects/$projectId/label', shouldThrow: false, select: () => true })
  const narrow = useMediaQuery('(max-width: 1000px)', undefined, { getInitialValueInEffect: false })
  const rail = editing || narrow
  return (
    <div className={classes.project} data-rail={rail || undefined} data-editing={editing}>
      <a href="#content" className={classes.skip}>
        {t('skip')}
      </a>
      <Sidebar rail={rail} />
      <main id="content" tabIndex={-1}>
        <Outlet />
      </main>
    </div>
  )
}

/** The sidebar shrinks to a rail beside the editor, which gets the rest of the screen. */
export function ProjectLayout() {
  return (
    <SignedIn>
      <Frame />
    </SignedIn>
  )
}
