import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router'

const root = createRootRoute()
const project = createRoute({ getParentRoute: () => root, path: 'projects/$projectId' })
const label = createRoute({
  getParentRoute: () => project,
  path: 'label',
  validateSearch: (search): { document?: string } => ({ document: search.document?.toString() }),
  component: lazyRouteComponent(() => import('../editor/editor-page.tsx'), 'EditorPage'),
})

export const router = createRouter({ routeTree: root.addChildren([project.addChildren([label])]) })

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router
  }
}
