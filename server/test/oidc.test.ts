import { generateKeyPairSync, sign } from 'node:crypto'
import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import express from 'express'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { type Lab, refused, startLab, tokenOf } from './support.ts'

const keys = () => generateKeyPairSync('rsa', { modulusLength: 2048 })
const { publicKey, privateKey } = keys()
const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url')

let provider: Server
let issuer: string
let lab: Lab

/** A provider on loopback, whose authorisation code is the ID token that it then hands over. */
beforeAll(async () => {
  provider = express()
    .get('/.well-known/openid-configuration', (_request, response) => {
      const endpoints = {
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
      }
      response.json({ issuer, ...endpoints, id_token_signing_alg_values_supported: ['RS256'] })
    })
    .get(
      '/keys',
      (_request, response) => void response.json({ keys: [{ ...publicKey.export({ format: 'jwk' }), alg: 'RS256' }] }),
    )
    .post(
      '/token',
      express.urlencoded(),
      (request, response) =>
        void response.json({ access_token: 'a', token_type: 'Bearer', id_token: request.body.code }),
    )
    .listen(0, '127.0.0.1')
  await once(provider, 'listening')
  issuer = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`
  lab = await startLab({
    oidc: { issuer, clientId: 'spanloop', clientSecret: 'secret', name: 'The university' },
    logLevel: 'silent',
  })
})
afterAll(async () => {
  await lab.close()
  provider.close()
})

/** Gives where the browser ends up, and who it then is. */
async function signInAs(claims: object, { key = privateKey, browser = lab.stranger(), returning = browser } = {}) {
  const asked = new URL((await browser.api.session.startOidc({ next: '/projects' })).url).searchParams
  const now = Math.floor(Date.now() / 1000)
  const body = `${encode({ alg: 'RS256' })}.${encode({ iss: issuer, aud: 'spanloop', iat: now, exp: now + 60, nonce: asked.get('nonce'), email: 'someone@example.org', ...claims })}`
  const code = `${body}.${sign('sha256', Buffer.from(body), key).toString('base64url')}`
  const back = await returning.fetch(
    `${asked.get('redirect_uri')}?${new URLSearchParams({ code, state: asked.get('state')! })}`,
    { redirect: 'manual' },
  )
  return { location: back.headers.get('location'), user: (await returning.api.session.get()).user }
}

test('a newcomer gets an account without projects, joins by invitation, and is recognised later', async () => {
  const browser = lab.stranger()
  expect((await browser.api.session.get()).oidc).toBe('The university')
  const { location, user } = await signInAs({ sub: '1', preferred_username: 'Li Ming', name: '李明' }, { browser })
  expect({ location, user }).toMatchObject({
    location: '/projects',
    user: { username: 'li.ming', name: '李明', admin: false },
  })
  const { projectId } = await lab.project()
  expect(await browser.api.projects.list()).toEqual([])
  await browser.api.invitations.accept({
    token: tokenOf((await lab.admin.api.invitations.create({ projectId, role: 'annotator' })).path),
  })
  expect(await browser.api.projects.list()).toHaveLength(1)
  expect((await signInAs({ sub: '1', preferred_username: 'renamed' })).user).toEqual(user)
})

test("a name or an address does not lead into someone else's account", async () => {
  const claims = {
    sub: '2',
    preferred_username: 'admin',
    admin: true,
    email: `${lab.admin.user.id}@spanloop.invalid`,
    email_verified: true,
  }
  expect((await signInAs(claims)).user).toMatchObject({ username: 'admin-2', admin: false })
})

test('a wrongly signed token, another browser or an outside address is refused', async () => {
  const turnedAway = { location: expect.stringContaining('error='), user: null }
  expect(await signInAs({ sub: '3' }, { key: keys().privateKey })).toEqual(turnedAway)
  expect(await signInAs({ sub: '3' }, { returning: lab.stranger() })).toEqual(turnedAway)
  for (const next of ['//other.example', '/\\other.example', 'https://other.example'])
    await expect(lab.stranger().api.session.startOidc({ next })).rejects.toMatchObject(refused('request.invalid'))
})
