import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import express from 'express'

export interface Asked {
  readonly authorization?: string
  readonly body: { model: string; messages: { role: string; content: string }[]; response_format?: object }
}

export type Reply = { readonly content: string } | { readonly status: number; readonly json: object }

/** An OpenAI-compatible endpoint on this machine, which answers as `reply` says. */
export async function mockLanguageModel(reply: (asked: Asked) => Reply) {
  const server = express()
    .post('/v1/chat/completions', express.json(), ({ headers: { authorization }, body }, response) => {
      mock.asked.push({ authorization, body })
      const answer = mock.reply({ authorization, body })
      if ('status' in answer) response.status(answer.status).json(answer.json)
      else response.json({ choices: [{ message: { role: 'assistant', ...answer }, finish_reason: 'stop' }] })
    })
    .listen(0, '127.0.0.1')
  await once(server, 'listening')
  const mock = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    asked: [] as Asked[],
    reply,
    close: () => void server.close(),
  }
  return mock
}
