import { sql } from 'kysely'
import type { Database } from '../database/tables.ts'

/** Every query of documents starts here, because an unfinished import's documents are in the same table. */
export const visibleDocuments = (db: Database, project: { id: string; lastNumber: number }) =>
  db
    .selectFrom('documents')
    .where('documents.projectId', '=', project.id)
    // The plus keeps the database from choosing the index of numbers for a condition that nearly all rows meet.
    .where(sql`+documents.number`, '<=', project.lastNumber)

// These three repeat the conditions of partial indexes word for word, which is what lets the database use them.

/** More people should finish it. */
export const isPending = sql<boolean>`finished < wanted and gold = 0 and excluded = 0 and practice = 0`

/** It has gold, or as many people have finished it as were asked. */
export const isComplete = sql<boolean>`(gold = 1 or finished >= wanted) and excluded = 0 and practice = 0`

/** It counts in no model, final figure or final corpus. */
export const isSetAside = sql<boolean>`(excluded = 1 or practice = 1)`

/** How many annotators are at work on the document. */
const holders = (now: number) => sql<number>`(
  select count(*) from sets held
  where held."documentId" = documents.id and held.status = 'open' and held."heldUntil" > ${now} and held.owner <> 'gold')`

export const placesTaken = (now: number) => sql<number>`(finished + ${holders(now)})`

/** One more person may have it. Everyone may have a practice document. */
export const hasFreePlace = (now: number) =>
  sql<boolean>`(excluded = 0 and (practice = 1 or (gold = 0 and ${placesTaken(now)} < wanted)))`

/** All who should label it have, so a model may learn from it without showing one annotator another's answer. */
export const isSettled = (now: number) => sql<boolean>`(${isComplete} and ${holders(now)} = 0)`

/** The person has worked on it or holds it. A reservation that lapsed untouched does not count. */
export const isTakenBy = (userId: string, now: number) => sql<boolean>`exists (
  select 1 from sets own
  where own."documentId" = documents.id and own.owner = ${userId} and (own.revision > 0 or own."heldUntil" > ${now}))`

/** The person is labelling it, and so may not see what others made of it. */
export const isBlindFor = (userId: string, now: number) => sql<boolean>`exists (
  select 1 from sets own
  where own."documentId" = documents.id and own.owner = ${userId} and own.status = 'open' and own."heldUntil" > ${now})`
