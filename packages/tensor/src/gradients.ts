import { addAll } from './math.ts'
import { sameShape } from './shape.ts'
import { inDependencyOrder, isParameter, type Parameter, scalar, type Tensor } from './tensor.ts'

const upstreamOf = (loss: Tensor) => inDependencyOrder([loss], tensor => tensor.pullbacks.map(([source]) => source))

/** The parameters that a gradient can reach from `loss`. */
export const parametersOf = (loss: Tensor): Parameter[] => upstreamOf(loss).filter(isParameter)

/** Reverse-mode gradients of a scalar, as expressions. `loss` must depend on each of `targets`. */
export function gradients(loss: Tensor, targets: readonly Tensor[]): Tensor[] {
  if (loss.shape.length > 0) throw new Error(`The loss must be a scalar, not [${loss.shape}]`)
  const order = upstreamOf(loss)
  const needed = new Set(targets)
  for (const tensor of order) if (tensor.pullbacks.some(([source]) => needed.has(source))) needed.add(tensor)

  const terms = new Map<Tensor, Tensor[]>([[loss, [scalar(1)]]])
  const found = new Map<Tensor, Tensor>()
  for (const tensor of order.filter(each => needed.has(each)).reverse()) {
    const gradient = addAll(...terms.get(tensor)!)
    if (!sameShape(gradient.shape, tensor.shape))
      throw new Error(`[${gradient.shape}] is no gradient of [${tensor.shape}]`)
    found.set(tensor, gradient)
    for (const [source, pull] of tensor.pullbacks) {
      if (needed.has(source)) terms.set(source, [...(terms.get(source) ?? []), pull(gradient)])
    }
  }
  return targets.map(target => {
    const gradient = found.get(target)
    if (!gradient) throw new Error('The loss does not depend on one of the targets')
    return gradient
  })
}
