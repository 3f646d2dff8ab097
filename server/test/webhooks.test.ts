import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import express from 'express'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { addition } from '#core'
import { hour } from '../src/durations.ts'
import { scriptedWorker } from './scripted-worker.ts'
import { act, entity, eventually, finish, type Lab, refused, startLab, texts, withPlace } from './support.ts'

let lab: Lab
let receiver: Server
let port: number
let status = 200
const received: { path: string; headers: Record<string, unknown>; body: string }[] = []
beforeAll(async () => {
  lab = await startLab()
  receiver = express()
    .use(express.text({ type: '*/*' }), ({ path, headers, body }, response) => {
      received.push({ path, headers, body })
      response.location('/elsewhere').sendStatus(status)
    })
    .listen(0, '127.0.0.1')
  await once(receiver, 'listening')
  port = (receiver.address() as AddressInfo).port
})
afterAll(async () => {
  await lab.close()
  receiver.close()
})

const subscribe = (projectId: string, host = '127.0.0.1') =>
  lab.admin.api.webhooks.create({
    projectId,
    url: `http://${host}:${port}/hook`,
    events: ['document.finished', 'checkpoint.published'],
  })

test('a private address is refused, by number or by name, until an admin allows it', async () => {
  const { projectId } = await lab.project()
  const ping = async (host: string) =>
    lab.admin.api.webhooks.test({ projectId, webhookId: (await subscribe(projectId, host)).id })
  for (const host of ['127.0.0.1', 'localhost'])
    await expect(ping(host)).rejects.toMatchObject(refused('webhook.private'))
  expect(received).toEqual([])
  await lab.admin.api.settings.update({ privateWebhooks: true })
  status = 307
  await expect(ping('127.0.0.1')).rejects.toMatchObject(refused('webhook.refused'))
  expect(received.splice(0).map(message => message.path)).toEqual(['/hook'])
})

test('events arrive signed and in order, after an outage of either side', async () => {
  await lab.admin.api.settings.update({ privateWebhooks: true })
  const { projectId, ids } = await lab.project({ lines: [...texts(1, 2), ...texts(6).map(line => withPlace(line))] })
  const { secret } = await subscribe(projectId)
  const state = async () => (await lab.admin.api.webhooks.list({ projectId }))[0]
  status = 503
  await act(lab.admin, projectId, ids[0]!, { edits: [addition(entity('a', 0, 2))] })
  await finish(lab.admin, projectId, ids[0]!)
  await lab.admin.api.training.start({ projectId, mode: 'quick' })
  await (await (await scriptedWorker(lab)).take()).complete()
  await eventually(async () =>
    expect(await state()).toMatchObject({ waiting: 2, failure: { values: { status: 503 } } }),
  )

  await lab.restart(async () => {
    status = 204
    lab.skip(hour)
  })
  await eventually(async () => expect(await state()).toMatchObject({ waiting: 0, failure: null }))
  const [finished, published] = received.slice(-2)
  expect(finished!.headers['webhook-id']).toBe(received[0]!.headers['webhook-id'])
  expect(JSON.parse(finished!.body)).toMatchObject({
    type: 'document.finished',
    data: { projectId, name: 'n2-1', annotator: 'admin', complete: true },
  })
  expect(JSON.parse(published!.body)).toMatchObject({ type: 'checkpoint.published', data: { mode: 'quick' } })
  const { headers, body } = published!
  const signature = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64')).update(
    `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`,
  )
  expect(headers['webhook-signature']).toBe(`v1,${signature.digest('base64')}`)
})
