import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent as lazy,
  type ParsedLocation,
  redirect,
} from '@tanstack/react-router'
import { hasRole, type Role } from '#api'
import { fail } from '#messages'
import { projectQuery, schemaQuery } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { sessionQuery } from '../api/session.ts'
import { filterNames } from '../documents/filter.ts'
import { Loading } from '../ui/page.tsx'
import { ErrorPage, NotFoundPage } from './dead-ends.tsx'
import { HomeLayout } from './home-layout.tsx'
import { ProjectLayout } from './project-layout.tsx'
import { parseSearch, stringifySearch, textParameters } from './search.ts'

async function requireUser({ location }: { location: ParsedLocation }) {
  const { user } = await queryClient.ensureQueryData(sessionQuery)
  if (user) return
  // A failed sign-in with the organisation's account comes back to `/?error=…`.
  const search = location.pathname === '/' ? { error: parseSearch(location.searchStr).error } : { next: location.href }
  throw redirect({ to: '/sign-in', search })
}

const requireRole =
  (role: Role) =>
  async ({ params }: { params: { projectId: string } }) => {
    const project = await queryClient.ensureQueryData(projectQuery(params.projectId))
    if (!hasRole(project.role, role)) fail('access.denied')
  }

const root = createRootRoute()
const home = createRoute({ getParentRoute: () => root, id: 'home', beforeLoad: requireUser, component: HomeLayout })
const project = createRoute({
  getParentRoute: () => root,
  path: 'projects/$projectId',
  beforeLoad: requireUser,
  loader: async ({ params: { projectId } }) => {
    await Promise.all([
      queryClient.ensureQueryData(projectQuery(projectId)),
      queryClient.ensureQueryData(schemaQuery(projectId)),
    ])
  },
  remountDeps: ({ params }) => params.projectId,
  component: ProjectLayout,
})

const outside = { getParentRoute: () => root }
const atHome = { getParentRoute: () => home }
const inProject = { getParentRoute: () => project }
const forReviewers = { ...inProject, beforeLoad: requireRole('reviewer') }
const forManagers = { ...inProject, beforeLoad: requireRole('manager') }

const routeTree = root.addChildren([
  createRoute({
    ...outside,
    path: 'sign-in',
    validateSearch: textParameters('next', 'error'),
    component: lazy(() => import('../account/sign-in-page.tsx'), 'SignInPage'),
  }),
  createRoute({
    ...outside,
    path: 'setup',
    validateSearch: textParameters('token'),
    component: lazy(() => import('../account/setup-page.tsx'), 'SetupPage'),
  }),
  createRoute({
    ...outside,
    path: 'invite',
    validateSearch: textParameters('token'),
    component: lazy(() => import('../account/invitation-page.tsx'), 'InvitationPage'),
  }),
  createRoute({
    ...outside,
    path: 'reset',
    validateSearch: textParameters('token'),
    component: lazy(() => import('../account/reset-page.tsx'), 'ResetPage'),
  }),
  home.addChildren([
    createRoute({
      ...atHome,
      path: 'accounts',
      component: lazy(() => import('../account/accounts-page.tsx'), 'AccountsPage'),
    }),
    createRoute({
      ...atHome,
      path: '/',
      component: lazy(() => import('../projects/projects-page.tsx'), 'ProjectsPage'),
    }),
    createRoute({
      ...atHome,
      path: 'account',
      component: lazy(() => import('../account/account-page.tsx'), 'AccountPage'),
    }),
  ]),
  project.addChildren([
    createRoute({
      ...inProject,
      path: 'concordance',
      validateSearch: textParameters('phrase', 'label', 'unlabelled', 'page'),
      component: lazy(() => import('../concordance/concordance-page.tsx'), 'ConcordancePage'),
    }),
    createRoute({
      ...inProject,
      path: '/',
      component: lazy(() => import('../overview/overview-page.tsx'), 'OverviewPage'),
    }),
    createRoute({
      ...inProject,
      path: 'label',
      validateSearch: textParameters('document', 'set', 'mark'),
      component: lazy(() => import('../editor/editor-page.tsx'), 'EditorPage'),
    }),
    createRoute({
      ...inProject,
      path: 'documents',
      validateSearch: textParameters(...filterNames, 'sort', 'page'),
      component: lazy(() => import('../documents/documents-page.tsx'), 'DocumentsPage'),
    }),
    createRoute({
      ...inProject,
      path: 'models',
      component: lazy(() => import('../training/models-page.tsx'), 'ModelsPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'agreement',
      validateSearch: textParameters('layer', 'practice'),
      component: lazy(() => import('../agreement/agreement-page.tsx'), 'AgreementPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'adjudication',
      validateSearch: textParameters('document', 'state', 'page'),
      component: lazy(() => import('../adjudication/adjudication-page.tsx'), 'AdjudicationPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'schema',
      component: lazy(() => import('../schema/schema-page.tsx'), 'SchemaPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'import',
      validateSearch: textParameters('job'),
      component: lazy(() => import('../import/import-page.tsx'), 'ImportPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'export',
      validateSearch: textParameters(...filterNames),
      component: lazy(() => import('../export/export-page.tsx'), 'ExportPage'),
    }),
    createRoute({ ...forManagers, path: 'team', component: lazy(() => import('../team/team-page.tsx'), 'TeamPage') }),
    createRoute({
      ...forManagers,
      path: 'settings',
      component: lazy(() => import('../projects/settings-page.tsx'), 'SettingsPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'rules',
      component: lazy(() => import('../rules/rules-page.tsx'), 'RulesPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'learning',
      component: lazy(() => import('../learning/learning-page.tsx'), 'LearningPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'lab',
      validateSearch: textParameters('experiment'),
      component: lazy(() => import('../lab/lab-page.tsx'), 'LabPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'dictionaries',
      component: lazy(() => import('../dictionaries/dictionaries-page.tsx'), 'DictionariesPage'),
    }),
    createRoute({
      ...forManagers,
      path: 'language-model',
      component: lazy(() => import('../llm/llm-page.tsx'), 'LlmPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'predictions',
      validateSearch: textParameters('label', 'phrase', 'below', 'order', 'page'),
      component: lazy(() => import('../predictions/predictions-page.tsx'), 'PredictionsPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'doubts',
      validateSearch: textParameters('label', 'confirmed', 'page'),
      component: lazy(() => import('../disputes/disputes-page.tsx'), 'DisputesPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'aliases',
      validateSearch: textParameters('query', 'page'),
      component: lazy(() => import('../explore/aliases-page.tsx'), 'AliasesPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'corpus',
      validateSearch: textParameters('source', 'query', 'field', 'dateField'),
      component: lazy(() => import('../explore/corpus-page.tsx'), 'CorpusPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'graph',
      validateSearch: textParameters('source', 'query', 'links', 'events', 'label', 'around', 'limit'),
      component: lazy(() => import('../explore/graph-page.tsx'), 'GraphPage'),
    }),
    createRoute({
      ...forReviewers,
      path: 'counts',
      validateSearch: textParameters('source', 'query', 'field', 'dateField', 'event'),
      component: lazy(() => import('../explore/counts-page.tsx'), 'CountsPage'),
    }),
  ]),
])

export const router = createRouter({
  routeTree,
  parseSearch,
  stringifySearch,
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultPendingMinMs: 0,
  defaultErrorComponent: ErrorPage,
  defaultNotFoundComponent: NotFoundPage,
  scrollToTopSelectors: ['#content'],
})

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router
  }
}
