import { hashText, type Random, seededRandom } from '#core'
import { add, dropout, fixedSize, gather, type Indices, matMul, parameter, product, type Tensor } from '#tensor'

export interface WeightOptions {
  readonly seed: number
  /** Values to start from, by name. One of another size is ignored. */
  readonly values?: ReadonlyMap<string, Float32Array>
  /** Present for a training graph, and absent for inference. */
  readonly training?: { readonly rate: number; readonly dropout: number }
}

/** Makes a model's trainable layers. A name gives the same values in every graph built from the same options. */
export class Weights {
  constructor(
    private readonly options: WeightOptions,
    private readonly prefix = '',
  ) {}

  /** For a model that shares a graph with another, so that their names cannot meet. */
  within(name: string): Weights {
    return new Weights(this.options, `${this.prefix}${name}.`)
  }

  private randomFor(name: string): Random {
    return seededRandom(hashText(`${this.options.seed}:${this.prefix}${name}`))
  }

  /** Starts uniform between `-spread` and `spread`. */
  tensor(name: string, shape: readonly number[], spread: number): Tensor {
    const size = product(shape) as number
    const stored = this.options.values?.get(this.prefix + name)
    const random = this.randomFor(name)
    const data = stored?.length === size ? stored : new Float32Array(size).map(() => (2 * random() - 1) * spread)
    return parameter(this.prefix + name, shape, data, this.options.training?.rate ?? 0)
  }

  /** Without a bias. */
  project(name: string, x: Tensor, outputs: number): Tensor {
    const inputs = fixedSize(x.shape, -1)
    return matMul(x, this.tensor(`${name}.weight`, [inputs, outputs], inputs ** -0.5))
  }

  linear(name: string, x: Tensor, outputs: number): Tensor {
    return add(this.project(name, x, outputs), this.tensor(`${name}.bias`, [outputs], 0))
  }

  embed(name: string, indices: Indices, count: number, width: number): Tensor {
    return gather(this.tensor(name, [count, width], 0.5), indices)
  }

  /** Does nothing in inference. */
  dropout(name: string, x: Tensor): Tensor {
    return dropout(x, this.options.training?.dropout ?? 0, this.randomFor(name))
  }
}
