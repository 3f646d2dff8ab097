/** From least to most allowed: each role may do all that those before it may. */
export const roles = ['annotator', 'reviewer', 'manager'] as const
export type Role = (typeof roles)[number]

/**
 * Who may call a route. A role means that role or a higher one in the project that the route's `projectId` names.
 * An admin is a manager of every project. A worker's token opens `worker` routes and no others.
 */
export type Access = 'public' | 'signedIn' | 'admin' | 'worker' | Role

export const hasRole = (held: Role, needed: Role) => roles.indexOf(held) >= roles.indexOf(needed)

/** For the API's reference. */
export const whoMay: Record<Access, string> = {
  public: 'Open to anyone.',
  signedIn: 'For anyone who is signed in.',
  annotator: 'For every member of the project.',
  reviewer: "For the project's reviewers and managers.",
  manager: "For the project's managers.",
  admin: 'For admins.',
  worker: "For a worker's token.",
}
