import { genericOAuth } from 'better-auth/plugins/generic-oauth'
import type { OidcOptions } from '../app.ts'
import type { Database } from '../database/tables.ts'
import { sha256 } from '../secrets.ts'
import { findByUsername, normalizeUsername } from './users.ts'

async function freeUsername(db: Database, wish: string): Promise<string> {
  const stem = [...normalizeUsername(wish).replace(/[^\p{L}\p{M}\p{N}._@-]+/gu, '.')].slice(0, 80).join('') || 'user'
  let username = stem
  for (let n = 2; await findByUsername(db, username); n++) username = `${stem}-${n}`
  return username
}

/** A person is known by the issuer and their subject there, never by a name or an address that they may choose. */
export function oidcPlugin(db: Database, { issuer, clientId, clientSecret }: OidcOptions) {
  const origin = issuer.replace(/\/$/, '')
  const identityOf = (profile: { sub?: unknown }) => sha256(`${origin} ${profile.sub}`)
  return genericOAuth({
    config: [
      {
        providerId: 'oidc',
        discoveryUrl: `${origin}/.well-known/openid-configuration`,
        requireIdTokenVerification: true,
        disableProviderLogout: true,
        clientId,
        clientSecret,
        scopes: ['openid', 'profile', 'email'],
        accountSubject: ({ profile }) => identityOf(profile),
        async mapProfileToUser(profile) {
          const wish = String(profile.preferred_username ?? profile.email?.split('@')[0] ?? profile.name ?? '')
          const username = await freeUsername(db, wish)
          return { username, name: profile.name ?? username, email: `${identityOf(profile)}@spanloop.invalid` }
        },
      },
    ],
  })
}
