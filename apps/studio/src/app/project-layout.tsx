import { Tooltip } from '@mantine/core'
import { useMediaQuery } from '@mantine/hooks'
import { Link, Outlet, useMatch } from '@tanstack/react-router'
import { Fragment, useEffect } from 'react'
import { useNewsPolling, useProject, useProjectId, useSchema } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { notifyProblem } from '../ui/problems.tsx'
import { Logo } from './brand.tsx'
import classes from './layout.module.css'
import { linkTo, useNavigation } from './navigation.ts'
import { SignedIn } from './signed-in.tsx'
import { useText } from './strings.ts'
import { UserMenu } from './user-menu.tsx'

function Sidebar({ rail }: { rail: boolean }) {
  const t = useText()
  const project = useProject()
  const { groups, open } = useNavigation()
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
      {groups.map(group => (
        <Fragment key={group[0]!.name}>
          <hr />
          {group.map(({ name, pages, icon: Icon }) => (
            <Tooltip key={name} label={t(name)} position="right" disabled={!rail}>
              <Link
                {...linkTo(pages[0]!, project.id)}
                aria-current={name === open?.name || undefined}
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

function SiblingPages() {
  const t = useText()
  const projectId = useProjectId()
  const { open } = useNavigation()
  if (!open || open.pages.length < 2) return null
  return (
    <nav className={classes.tabs} aria-label={t(open.name)}>
      {open.pages.map(page => (
        <Link key={page.name} {...linkTo(page, projectId)}>
          {t(page.name)}
        </Link>
      ))}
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
        <SiblingPages />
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
