import { Link, Outlet } from '@tanstack/react-router'
import { Brand } from './brand.tsx'
import classes from './layout.module.css'
import { SignedIn } from './signed-in.tsx'
import { UserMenu } from './user-menu.tsx'

/** Around the pages that belong to no project. */
export function HomeLayout() {
  return (
    <SignedIn>
      <header className={classes.bar}>
        <Link to="/">
          <Brand />
        </Link>
        <UserMenu position="bottom-end" />
      </header>
      <main>
        <Outlet />
      </main>
    </SignedIn>
  )
}
