/** The default model: entities, triggers, arguments and relations from one pass of the encoder. */
import type { Schema } from '#core'
import { linkCategories, linkInputs, type Manifest, traitInputs, windowInputs } from '#suggest'
import {
  add,
  addAll,
  asRows,
  concat,
  div,
  fixedSize,
  gather,
  gelu,
  greater,
  input,
  matMul,
  mul,
  type Outputs,
  product,
  range,
  reshape,
  shift,
  softplus,
  split,
  sub,
  sum,
  type Tensor,
  toFloat,
  total,
  unsqueeze,
} from '#tensor'
import { type InputsOf, inputsOf } from './inputs.ts'
import type { Learner } from './learner.ts'
import { outputsOf } from './lesson.ts'
import { pointerLoss, pointerScores, sharingPointer } from './pointer.ts'
import { lessonFeeds, pointerTargetInputs, relationTargets } from './targets.ts'
import type { Weights } from './weights.ts'

const widths = { state: 160, link: 128 }

/** How many outputs each head has. One that has no labels keeps one output, which nothing reads. */
export type OutputCounts = Record<keyof Manifest['outputs'], number>

export const countOutputs = ({ spans, roles, relations }: Manifest['outputs']): OutputCounts => ({
  spans: spans.length || 1,
  roles: roles.length || 1,
  relations: relations.length || 1,
})

/** Adds to each token what it and its two neighbours say. `x` is [groups, length, width], and zero where it is padding. */
function withNeighbours(weights: Weights, name: string, x: Tensor, seen = x): Tensor {
  const around = concat([shift(seen, 1, 1), seen, shift(seen, 1, -1)], -1)
  return add(x, gelu(weights.linear(name, around, fixedSize(x.shape, -1))))
}

/** Narrows the encoder's features and adds each token's traits and neighbours, as [windows, length, width]. */
function statesOf(weights: Weights, features: Tensor, { slots, mask }: InputsOf<typeof windowInputs>): Tensor {
  const { traits } = inputsOf(traitInputs)
  const narrow = gather(weights.linear('states', weights.dropout('features', features), widths.state), slots)
  const table = weights.tensor('traits.table', [fixedSize(traits.shape, -1), widths.state], 0.5)
  const own = mul(gelu(add(narrow, matMul(traits, mul(table, 0.5)))), unsqueeze(mask, -1))
  return weights.dropout('states', withNeighbours(weights, 'neighbours', own, weights.dropout('own', own)))
}

/** The mean of the tokens between the two ends of each pair. */
function between(tokens: Tensor, { pairGap }: InputsOf<typeof linkInputs>, mask: Tensor): Tensor {
  const [from, to] = split(toFloat(pairGap), -1, 2) as [Tensor, Tensor]
  const slot = toFloat(range(tokens.shape[0]!))
  const inside = mul(sub(1, greater(from, slot)), mul(greater(to, slot), reshape(mask, [product(mask.shape)])))
  return div(matMul(inside, tokens), add(sum(inside, -1), 1))
}

function linkHead(weights: Weights, states: Tensor, mask: Tensor, counts: OutputCounts) {
  const inputs = inputsOf(linkInputs)
  const width = widths.link
  const embed = (name: keyof typeof linkCategories) =>
    weights.embed(`${name}.table`, inputs[name], linkCategories[name], width)
  const slots = asRows(states)
  const edges = concat([gather(slots, inputs.nodeFirst), gather(slots, inputs.nodeLast)], -1)
  const nodeAs = (part: string) =>
    add(weights.linear(part, edges, width), weights.embed(`${part}.labels`, inputs.nodeOutput, counts.spans, width))

  const tokens = add(
    weights.project('token', states, width),
    weights.embed('cover.labels', inputs.cover, counts.spans + 1, width),
  )
  const trigger = unsqueeze(gather(nodeAs('trigger'), inputs.eventNode), 1)
  const seen = addAll(gather(tokens, inputs.eventWindow), trigger, embed('tokenDistance'), embed('tokenSetting'))
  const own = mul(gelu(seen), gather(unsqueeze(mask, -1), inputs.eventWindow))
  const roles = sharingPointer(weights, 'roles', withNeighbours(weights, 'roles.neighbours', own), counts.roles)

  const [from, to] = [gather(nodeAs('from'), inputs.pairFrom), gather(nodeAs('to'), inputs.pairTo)]
  const setting = reshape(sum(embed('pairSetting'), 1), from.shape)
  const gap = between(gelu(weights.linear('gap', slots, width)), inputs, mask)
  const pair = weights.dropout('pair', concat([gelu(addAll(from, to, setting)), mul(from, to), gap], -1))
  const hidden = gelu(add(weights.linear('pair', pair, width), setting))
  return { roles, links: sub(weights.linear('relations.labels', hidden, counts.relations), 3) }
}

export const featuresInput = (width: number) => input('features', 'float32', ['tokens', width])

/** The two graphs of a checkpoint. */
export function jointHeads(
  weights: Weights,
  featureWidth: number,
  counts: OutputCounts,
): Record<'spanHead' | 'linkHead', Outputs> {
  const windows = inputsOf(windowInputs)
  const states = statesOf(weights, featuresInput(featureWidth), windows)
  const { roles, links } = linkHead(weights, input('states', 'float32', states.shape), windows.mask, counts)
  return {
    spanHead: { states, ...pointerScores(sharingPointer(weights, 'spans', states, counts.spans)) },
    linkHead: { links, ...pointerScores(roles) },
  }
}

/** Summed over the batch. `features` has one row for each token. */
function jointLoss(weights: Weights, features: Tensor, counts: OutputCounts): Tensor {
  const windows = inputsOf(windowInputs)
  const states = statesOf(weights, features, windows)
  const { roles, links } = linkHead(weights, states, windows.mask, counts)
  const { related, judged } = inputsOf(relationTargets(counts.relations))
  return addAll(
    pointerLoss(sharingPointer(weights, 'spans', states, counts.spans), pointerTargetInputs('windows', counts.spans)),
    pointerLoss(roles, pointerTargetInputs('events', counts.roles)),
    total(mul(sub(softplus(links), mul(links, related)), judged)),
  )
}

export function jointLearner(schema: Schema): Learner {
  const outputs = outputsOf(schema)
  return {
    loss: (weights, features) => jointLoss(weights, features, countOutputs(outputs)),
    teach: passages => ({ feeds: lessonFeeds(schema, outputs, passages) }),
  }
}
