import type { Experiment, ExperimentDesign, ModelSetup } from '#api'
import type { TaskTallies } from '#metrics'
import { type Json, ofProject } from '../database/columns.ts'

export const labMigration = [
  'alter table runs add column model text',
  'alter table runs add column origin text',
  'alter table runs add column "chosenAt" bigint',
  `create table experiments (
    id text primary key, ${ofProject}, name text not null, "createdAt" bigint not null, release text not null,
    hash text not null, design text not null, sizes text not null)`,
  `create table systems (
    id text primary key, ${ofProject}, "experimentId" text not null references experiments on delete cascade,
    position integer not null, name text, setup text, unique ("experimentId", position))`,
  `create table trials (
    id text primary key, ${ofProject}, "systemId" text not null references systems on delete cascade,
    "runId" text unique references runs on delete cascade, fold integer not null, seed integer, hash text, scores text)`,
  'create index trials_by_system on trials ("systemId")',
]

export interface LabTables {
  /** Its documents and splits are in a file among the checkpoints' parts, under `hash`. */
  experiments: {
    id: string
    projectId: string
    name: string
    createdAt: number
    release: string
    hash: string
    design: Json<ExperimentDesign>
    sizes: Json<Experiment['sizes']>
  }
  /** A model has a `setup`, and imported predictions have a `name`. */
  systems: {
    id: string
    projectId: string
    experimentId: string
    position: number
    name: string | null
    setup: Json<ModelSetup> | null
  }
  /** A system on one fold with one seed. Once it is scored, its predictions are in the file `hash`. */
  trials: {
    id: string
    projectId: string
    systemId: string
    runId: string | null
    fold: number
    seed: number | null
    hash: string | null
    scores: Json<TaskTallies> | null
  }
}
