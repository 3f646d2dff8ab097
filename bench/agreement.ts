import { createClient } from '#api'
import { type Label, type Mark, type Random, type Schema, seededRandom } from '#core'
import { jsonlLine, namedMarks } from '#formats'
import { type AgreementDocument, agreementReport } from '#metrics'
import { atMost, type Benchmark, timed } from './benchmark.ts'
import { annotator, finishImport, sampled, startImport, withProject } from './server/driver.ts'

const DOCUMENTS = 10_000
const ANNOTATORS = ['ann1', 'ann2', 'ann3']
const TEXT_LENGTH = 120

const names = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`)
const [ENTITIES, EVENTS, ROLES, LINKS] = [names('entity', 6), names('event', 8), names('role', 6), names('link', 3)]
const named = (id: string) => ({ id, name: id, since: 0 })

const schema: Schema = {
  revision: 0,
  labels: [
    ...ENTITIES.map((id): Label => ({ kind: 'entity', ...named(id) })),
    ...EVENTS.map((id): Label => ({ kind: 'event', ...named(id), roles: ROLES.map(role => ({ role, since: 0 })) })),
    ...ROLES.map((id): Label => ({ kind: 'role', ...named(id) })),
    ...LINKS.map((id): Label => ({ kind: 'relation', ...named(id), joins: 'either' })),
  ],
}

/** Four entities, two events with two arguments each and two relations, each of which an annotator may get wrong. */
function versionOf(seed: number, slips: Random): Mark[] {
  const truth = seededRandom(seed)
  const pick = (labels: readonly string[]) => {
    const right = truth()
    return labels[Math.floor((slips() < 0.08 ? slips() : right) * labels.length)]!
  }
  const node = (kind: 'entity' | 'event', id: string, start: number): Mark => {
    const end = start + 2 + Math.floor(truth() * 8) + Number(slips() < 0.08)
    return { kind, id, label: pick(kind === 'entity' ? ENTITIES : EVENTS), span: { start, end } }
  }
  const nodes = [0, 1, 2, 3]
    .map(i => node('entity', `t${i}`, 20 * i))
    .concat([0, 1].map(i => node('event', `e${i}`, 80 + 20 * i)))
  const links: Mark[] = [
    ...[0, 1, 2, 3].map(
      (i): Mark => ({
        kind: 'argument',
        id: `a${i}`,
        label: pick(ROLES),
        event: `e${i % 2}`,
        filler: { ref: `t${i}` },
      }),
    ),
    { kind: 'relation', id: 'r0', label: pick(LINKS), from: 't0', to: 't1' },
    { kind: 'relation', id: 'r1', label: pick(LINKS), from: 'e0', to: 'e1' },
  ]
  return [...nodes, ...links.filter(() => slips() > 0.1)]
}

/** The same report from the built server, which also reads the documents from its database, while someone edits. */
const served = (documents: readonly AgreementDocument[], scratch: string) =>
  withProject(scratch, async (connection, projectId) => {
    const api = createClient(connection)
    const save = await annotator(connection, projectId)
    const lines = documents.flatMap(({ id, text, versions }) =>
      versions.map(({ annotator, marks }) =>
        jsonlLine({ id, text, meta: {}, annotator, status: 'finished', marks: namedMarks(schema, marks) }),
      ),
    )
    await finishImport(api, await startImport(connection, projectId, new Blob(lines)))
    const { result, seconds, samples } = await sampled(() => api.agreement.report({ projectId }), [save])
    if (result.documents !== DOCUMENTS) throw new Error(`The server compared ${result.documents} documents.`)
    return [
      atMost('the same through the server', seconds, 's', 2),
      atMost('an edit saved meanwhile, slowest', Math.max(...samples[0]!), 'ms', 200),
    ]
  })

export const benchmark: Benchmark = async ({ scratch, log }) => {
  const slips = seededRandom(0)
  const documents = Array.from(
    { length: DOCUMENTS },
    (_, i): AgreementDocument => ({
      id: `d${i}`,
      text: String.fromCharCode(...Array.from({ length: TEXT_LENGTH }, () => 0x4e00 + Math.floor(3000 * slips()))),
      versions: ANNOTATORS.map(annotator => ({ annotator, marks: versionOf(i, slips) })),
      finishedAt: i * 60_000,
      assisted: i % 5 > 0,
    }),
  )
  const report = await timed(() => agreementReport(schema, documents))
  log('Importing them into a server')
  return [
    atMost('report for 10,000 documents by 3 annotators', report.seconds, 's', 2),
    ...(await served(documents, scratch)),
  ]
}
