import { useRouter } from '@tanstack/react-router'
import { Fragment, type ReactNode, useEffect } from 'react'
import { useSession } from '../api/session.ts'

/** Takes its content away when the session ends, and lets the route's guard lead to the sign-in page. */
export function SignedIn({ children }: { children: ReactNode }) {
  const { user } = useSession()
  const router = useRouter()
  useEffect(() => {
    if (!user) void router.invalidate()
  }, [user, router])
  return user && <Fragment key={user.id}>{children}</Fragment>
}
