import { type HTTPMethod, oc } from '@orpc/contract'
import * as z from 'zod'
import { type Access, whoMay } from '../access.ts'
import { limits } from '../limits.ts'
import { count, id } from '../shapes.ts'

/** Starts every route, so that none lacks a permission. Paths are under `/api`. */
export const route = (access: Access, method: HTTPMethod, path: `/${string}`, summary: string) =>
  oc.$meta<{ access: Access }>({ access }).route({ method, path, summary, description: whoMay[access] })

export const inProject = z.object({ projectId: id })
export const inDocument = inProject.extend({ documentId: id })
export const nothing = z.void()

export const paging = { offset: count.default(0), limit: z.int().min(1).max(limits.pageSize).default(50) }
export const pageOf = <Item extends z.ZodType>(item: Item) => z.object({ total: count, items: z.array(item) })

export const webAddress = z.url({ protocol: /^https?$/ }).max(1000)
