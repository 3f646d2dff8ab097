import {
  type Icon,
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
import { useLocation } from '@tanstack/react-router'
import { hasRole, type Role } from '#api'
import { useProject } from '../api/project.ts'
import type { router } from './router.tsx'
import type { useText } from './strings.ts'

type Name = Exclude<Parameters<ReturnType<typeof useText>>[0], 'accountMenu'>
type PathOf<Route> = Route extends `/projects/$projectId/${infer Path}` ? Path : never

interface Destination {
  readonly name: Name
  readonly path: PathOf<keyof typeof router.routesByPath>
  readonly role: Role
}

/** An entry of the sidebar. If it has several pages, they are shown as tabs. */
export interface Entry {
  readonly name: Name
  readonly icon: Icon
  readonly pages: readonly Destination[]
}

const single = (name: Name, icon: Icon, path: Destination['path'], role: Role): Entry => ({
  name,
  icon,
  pages: [{ name, path, role }],
})

const groups: readonly (readonly Entry[])[] = [
  [
    single('overview', IconLayoutDashboard, '', 'annotator'),
    single('annotate', IconHighlight, 'label', 'annotator'),
    single('documents', IconFiles, 'documents', 'annotator'),
    {
      name: 'explore',
      icon: IconListSearch,
      pages: [
        { name: 'concordance', path: 'concordance', role: 'annotator' },
        { name: 'counts', path: 'counts', role: 'reviewer' },
        { name: 'graph', path: 'graph', role: 'reviewer' },
        { name: 'corpus', path: 'corpus', role: 'reviewer' },
        { name: 'aliases', path: 'aliases', role: 'reviewer' },
      ],
    },
    {
      name: 'models',
      icon: IconSparkles,
      pages: [
        { name: 'training', path: 'models', role: 'annotator' },
        { name: 'learning', path: 'learning', role: 'reviewer' },
        { name: 'predictions', path: 'predictions', role: 'reviewer' },
        { name: 'languageModel', path: 'language-model', role: 'manager' },
        { name: 'lab', path: 'lab', role: 'manager' },
      ],
    },
    single('agreement', IconScale, 'agreement', 'reviewer'),
    {
      name: 'adjudication',
      icon: IconGavel,
      pages: [
        { name: 'disagreements', path: 'adjudication', role: 'reviewer' },
        { name: 'doubts', path: 'doubts', role: 'reviewer' },
      ],
    },
  ],
  [
    {
      name: 'schema',
      icon: IconTags,
      pages: [
        { name: 'labelSet', path: 'schema', role: 'manager' },
        { name: 'dictionaries', path: 'dictionaries', role: 'manager' },
        { name: 'rules', path: 'rules', role: 'manager' },
      ],
    },
    single('import', IconUpload, 'import', 'manager'),
    single('export', IconDownload, 'export', 'manager'),
    single('team', IconUsers, 'team', 'manager'),
    single('settings', IconSettings, 'settings', 'manager'),
  ],
]

/** The entries and pages that the user's role admits, and the entry that holds the open page. */
export function useNavigation() {
  const { role } = useProject()
  const openPath = useLocation({ select: ({ pathname }) => pathname.split('/')[3] ?? '' })
  const admitted = (entry: Entry): Entry[] => {
    const pages = entry.pages.filter(page => hasRole(role, page.role))
    return pages.length > 0 ? [{ ...entry, pages }] : []
  }
  const allowed = groups.map(group => group.flatMap(admitted)).filter(group => group.length > 0)
  return { groups: allowed, open: allowed.flat().find(entry => entry.pages.some(page => page.path === openPath)) }
}

export const linkTo = ({ path }: Destination, projectId: string) =>
  ({
    to: path === '' ? '/projects/$projectId' : (`/projects/$projectId/${path}` as const),
    params: { projectId },
    activeOptions: { exact: path === '', includeSearch: false },
  }) as const
