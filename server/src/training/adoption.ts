/** Starts a project from a checkpoint that was trained on other labels' ids. */
import type { Adoption, AdoptionOptions } from '#api'
import { findLabel, isLive, type LabelId, type Schema } from '#core'
import { nameId, parseSchemaFile, SchemaMapper, schemaFileText } from '#formats'
import { fail } from '#messages'
import type { Manifest } from '#suggest'
import type { Database } from '../database/tables.ts'
import { loadSchema, reviseSchema, saveSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { newId } from '../secrets.ts'
import { type Arrival, installCheckpoint } from './choice.ts'

async function withLabelsOf(tx: Database, projectId: string, schema: Schema, foreign: Schema): Promise<Schema> {
  const mapper = new SchemaMapper(schema, { newId })
  mapper.declare(parseSchemaFile(schemaFileText(foreign)))
  if (mapper.schema === schema) return schema
  const revised = reviseSchema(schema, mapper.schema.labels, schema, mapper.schema.rules)
  await saveSchema(tx, projectId, revised)
  return revised
}

/** Everywhere but in its schema. */
function mapLabelIds(manifest: Manifest, map: (id: LabelId) => LabelId): Manifest {
  const { outputs, overlaps, calibration } = manifest
  const curves = Object.entries(calibration?.labels ?? {}).map(([id, curve]) => [map(id), curve])
  return {
    ...manifest,
    outputs: { spans: outputs.spans.map(map), roles: outputs.roles.map(map), relations: outputs.relations.map(map) },
    overlaps: overlaps?.map(([a, b]) => [map(a), map(b)]),
    calibration: calibration && { ...calibration, labels: Object.fromEntries(curves) },
  }
}

/** An output whose label has no namesake gets an id that the schema lacks, and so suggests nothing. */
function relabelled(manifest: Manifest, schema: Schema) {
  const namesakes = new Map<string, LabelId>()
  // As in an import, a merged label's old name leads to its successor unless a live label has taken the name.
  for (const label of schema.labels.toSorted((a, b) => Number(isLive(a)) - Number(isLive(b)))) {
    const today = findLabel(schema, label.id)
    if (today && isLive(today)) namesakes.set(nameId(label.kind, label.name), today.id)
  }
  const unmatched = new Set<string>()
  const ids = new Map<LabelId, LabelId>()
  for (const id of Object.values(manifest.outputs).flat()) {
    const label = findLabel(manifest.schema, id)
    const namesake = label && isLive(label) ? namesakes.get(nameId(label.kind, label.name)) : undefined
    if (label && isLive(label) && !namesake) unmatched.add(label.name)
    ids.set(id, namesake ?? newId())
  }
  const renamed = mapLabelIds(manifest, id => ids.get(id) ?? id)
  if (!renamed.outputs.spans.some(id => findLabel(schema, id))) fail('checkpoint.noSharedLabels')
  return { manifest: { ...renamed, schema }, unmatched: [...unmatched] }
}

/** Matches the checkpoint's labels with the project's by kind and name, and puts it in use. */
export async function adoptCheckpoint(
  tx: Database,
  projectId: string,
  arrival: Omit<Arrival, 'autoTrain'> & AdoptionOptions,
  now: number,
): Promise<Adoption> {
  const { addLabels = false, autoTrain = true } = arrival
  const before = await loadSchema(tx, await loadProject(tx, projectId))
  const schema = addLabels ? await withLabelsOf(tx, projectId, before, arrival.manifest.schema) : before
  const { manifest, unmatched } = relabelled(arrival.manifest, schema)
  await installCheckpoint(tx, projectId, { ...arrival, manifest, autoTrain }, now)
  return { added: schema.labels.slice(before.labels.length).map(label => label.name), unmatched }
}
