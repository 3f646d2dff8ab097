import type { App } from '../app.ts'
import { minute, second } from '../durations.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { markLearned } from '../training/choice.ts'
import type { LearnedLexicon } from './learn.ts'

interface Kept {
  readonly learned: LearnedLexicon
  /** What the project had when it was learned. */
  readonly workRevision: number
  readonly at: number
}

const projectsKept = 20
const timeLimit = minute
/** A lapsed hold or a second pass changes what may be learned, and leaves no trace in the work revision. */
const trustedFor = 30 * second

/** A large lexicon costs more to update and gains less from one more document, so it rests between updates. */
const restAfter = ({ documents }: LearnedLexicon) => (documents.size < 500 ? 0 : documents.size * 5)

/** The lexicons of the projects in use. They are kept in memory only, since the documents give them again. */
export class Lexicons {
  private readonly kept = new Map<string, Promise<Kept | undefined>>()

  /** One project's requests take turns, so that those which arrive together cause one update. */
  async current(app: App, project: ProjectRecord, dictionariesVersion: string): Promise<Kept> {
    const rules = `${project.schemaRevision}.${dictionariesVersion}`
    const before = this.kept.get(project.id) ?? Promise.resolve(undefined)
    const next = before.then(kept => {
      if (kept?.learned.rules !== rules) return update(app, project, kept)
      const rest = kept.workRevision >= project.workRevision ? trustedFor : restAfter(kept.learned)
      return app.now() < kept.at + rest ? kept : update(app, project, kept)
    })
    this.kept.delete(project.id)
    this.kept.set(
      project.id,
      next.catch(() => before),
    )
    if (this.kept.size > projectsKept) this.kept.delete(this.kept.keys().next().value!)
    return next
  }
}

async function update({ db, tasks, now }: App, project: ProjectRecord, kept: Kept | undefined): Promise<Kept> {
  const input = { projectId: project.id, now: now(), earlier: kept?.learned }
  const learned = await tasks.run('learnLexicon', input, AbortSignal.timeout(timeLimit))
  const added = [...learned.documents.keys()].filter(id => !kept?.learned.documents.has(id))
  // A browser may keep this lexicon for a while, so whoever labels one of these next must do without suggestions.
  await markLearned(db, added)
  return { learned, workRevision: project.workRevision, at: now() }
}
