import { type AnyContractProcedure, isContractProcedure } from '@orpc/contract'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { type Access, contract, transfers } from '#api'
import { type Lab, startLab, texts, type Visitor } from './support.ts'

/** Written out apart from the contract, so that adding a route or loosening one takes two deliberate edits. */
const expected: Record<Access, string> = {
  public: `
    session.get session.setup session.signIn session.startOidc session.reset session.signOut finishOidc
    invitations.preview invitations.accept`,
  signedIn: `
    session.changePassword tokens.list tokens.create tokens.revoke projects.list settings.catalogue settings.openapi
    apiReference`,
  annotator: `
    projects.get schema.get documents.list documents.open documents.exclude queue.next changes.send
    history.list history.restore comments.list comments.add comments.resolve comments.delete
    training.news training.checkpoint training.runs training.run downloadPart
    concordance.search concordance.changeable concordance.relabel
    queue.similar
    dictionaries.list dictionaries.get dictionaries.lexicon llm.drafts`,
  reviewer: `
    members.list members.annotators documents.sets comments.flagged adjudication.list adjudication.open adjudication.majority
    agreement.report agreement.disagreements agreement.againstGold usage.labels usage.dashboard
    learning.report rules.counts rules.breaches rules.proposals
    predictions.job predictions.count predictions.list predictions.get predictions.predict disputes.job
    disputes.start disputes.cancel disputes.list disputes.confirm explore.fields explore.corpus explore.counts
    explore.graph explore.evidence explore.aliases explore.putAlias explore.removeAlias`,
  manager: `
    projects.update schema.update members.setRole members.remove invitations.create invitations.list invitations.revoke
    imports.create imports.start imports.get imports.list imports.discard uploadFile
    documents.bulk documents.correctText queue.secondPass training.start training.cancel exports.summary downloadExport
    exports.blind exports.progress exports.cancel
    members.adopt downloadArchive webhooks.list webhooks.create webhooks.test webhooks.delete
    releases.list releases.create releases.delete downloadRelease
    lab.outline lab.list lab.create lab.get lab.delete lab.addModels lab.removeSystem lab.cancel lab.resume
    lab.losses lab.analysis lab.errors lab.document lab.use training.use training.copy downloadCheckpoint
    uploadCheckpoint downloadSplits uploadPredictions
    dictionaries.create dictionaries.update dictionaries.delete dictionaries.readFile dictionaries.try llm.get
    llm.set llm.delete llm.try
    predictions.start predictions.cancel predictions.preview predictions.edit predictions.undo downloadPredictions
    downloadGraph`,
  admin: `
    projects.create projects.delete users.list users.update users.resetLink settings.get settings.update
    workers.list workers.create workers.revoke restoreArchive`,
  worker: `
    work.claim work.renew work.missingParts work.complete work.completeTrial work.fail learning.rank
    readJob readPart writePart`,
}

const signedIn: Access[] = ['public', 'signedIn']
const allowed = {
  nobody: ['public'],
  worker: ['public', 'worker'],
  outsider: signedIn,
  annotator: [...signedIn, 'annotator'],
  reviewer: [...signedIn, 'annotator', 'reviewer'],
  manager: [...signedIn, 'annotator', 'reviewer', 'manager'],
  admin: [...signedIn, 'annotator', 'reviewer', 'manager', 'admin'],
} satisfies Record<string, Access[]>

function proceduresOf(router: object, names: string[] = []): { name: string; procedure: AnyContractProcedure }[] {
  if (isContractProcedure(router)) return [{ name: names.join('.'), procedure: router }]
  return Object.entries(router).flatMap(([name, child]) => proceduresOf(child, [...names, name]))
}

const routes = [
  ...proceduresOf(contract).map(({ name, procedure }) => ({
    name,
    ...(procedure['~orpc'].route as { method: string; path: string }),
    byName: true,
  })),
  ...Object.entries(transfers).map(([name, route]) => ({ name, ...route, byName: false })),
]
const accessOf = new Map(
  Object.entries(expected).flatMap(([access, names]) =>
    names
      .trim()
      .split(/\s+/)
      .map(name => [name, access as Access] as const),
  ),
)

let lab: Lab
let projectId: string
let documentId: string
let callers: Record<keyof typeof allowed, Visitor>
beforeAll(async () => {
  lab = await startLab()
  const project = await lab.project({ lines: texts(1) })
  projectId = project.projectId
  documentId = project.ids[0]!
  callers = {
    nobody: lab.stranger(),
    worker: lab.stranger((await lab.admin.api.workers.create({ name: 'gpu' })).token),
    outsider: await lab.invite((await lab.project()).projectId, 'manager', 'outsider'),
    annotator: await lab.invite(projectId, 'annotator', 'annotator'),
    reviewer: await lab.invite(projectId, 'reviewer', 'reviewer'),
    manager: await lab.invite(projectId, 'manager', 'manager'),
    admin: lab.admin,
  }
})
afterAll(() => lab.close())

test('every route is known here', () => {
  expect(routes.map(route => route.name).sort()).toEqual([...accessOf.keys()].sort())
})

test.each(Object.keys(allowed) as (keyof typeof allowed)[])('each route admits or refuses: %s', async who => {
  const ids: Record<string, string> = { projectId, documentId }
  const headers = { 'content-type': 'application/json' }
  async function verdictOn(path: string, method: string, body: object) {
    const response = await callers[who].fetch(`/api${path}`, {
      method,
      headers,
      body: method === 'GET' ? undefined : JSON.stringify(body),
    })
    const text = await response.text()
    expect(response.status, `${path}: ${text}`).toBeLessThan(500)
    return response.status
  }

  // Signing out would end the walk.
  for (const { name, method, path, byName } of routes.filter(route => route.name !== 'session.signOut')) {
    const statuses = [
      await verdictOn(
        path.replace(/\{(\w+)\}/g, (_, key) => ids[key] ?? '1'),
        method,
        {},
      ),
    ]
    if (byName) statuses.push(await verdictOn(`/rpc/${name.replaceAll('.', '/')}`, 'POST', { json: ids }))
    const access = accessOf.get(name)!
    const refusal = who === 'nobody' ? 401 : who === 'outsider' && access !== 'admin' && access !== 'worker' ? 404 : 403
    for (const status of statuses) {
      if ((allowed[who] as Access[]).includes(access)) expect([401, 403], name).not.toContain(status)
      else expect(status, name).toBe(refusal)
    }
  }
})

test("a manager's own project opens nothing in another", async () => {
  const { api, fetch } = callers.outsider
  const own = (await api.projects.list())[0]!.id
  const { id: importId } = await lab.admin.api.imports.create({ projectId })
  const target = { projectId: own, documentId }
  for (const call of [
    api.documents.open,
    api.documents.sets,
    api.history.list,
    api.comments.list,
    api.adjudication.open,
  ])
    await expect(call(target)).rejects.toMatchObject({ status: 404 })
  await expect(api.imports.discard({ projectId: own, importId })).rejects.toMatchObject({ status: 404 })
  expect(await api.documents.bulk({ projectId: own, selection: [documentId], action: { kind: 'delete' } })).toEqual({
    selected: 0,
    changed: 0,
  })
  const smuggled = await fetch(`/api/projects/${own}/documents?projectId=${projectId}`)
  expect(await smuggled.text()).not.toContain(documentId)
})
