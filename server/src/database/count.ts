import { type SelectQueryBuilder, sql } from 'kysely'

/** For a query that selects no columns yet. */
export async function countRows<Tables, From extends keyof Tables>(query: SelectQueryBuilder<Tables, From, object>) {
  const row = await query.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()
  return Number((row as { count: number }).count)
}
