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

export const isHeldBy = (userId: string, now: number) => sql<boolean>`exists (
  select 1 from sets own
  where own."documentId" = documents.id and own.owner = ${userId} and own.status = 'open' and own."heldUntil" > ${now})`

/** An annotator other than this person has worked on it. */
const hasOthersWork = (userId: string) => sql<boolean>`exists (
  select 1 from sets other
  where other."documentId" = documents.id and other.revision > 0 and other.owner not in (${userId}, 'gold'))`

/** Someone else has labelled it, and the queue may yet hand it to this person, who takes work from the queue. */
const awaits = (userId: string, now: number) => sql<boolean>`(
  (wanted > 1 or practice = 1) and ${hasOthersWork(userId)} and ${hasFreePlace(now)}
  and not exists (
    select 1 from sets own where own."documentId" = documents.id and own.owner = ${userId} and own.status <> 'open')
  and exists (
    select 1 from sets done
    where done."projectId" = documents."projectId" and done.owner = ${userId} and done.status = 'finished'
      and done.reason > ''))`

/** The person has still to label it, and so may not see what others made of it. */
export const isBlindFor = (userId: string, now: number) =>
  sql<boolean>`(${isHeldBy(userId, now)} or ${awaits(userId, now)})`

/** It has annotations that the person may not see yet. */
export const hidesWorkFrom = (userId: string, now: number) =>
  sql<boolean>`((gold = 1 or ${hasOthersWork(userId)}) and ${isBlindFor(userId, now)})`
