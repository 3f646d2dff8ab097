/** CERMiner's classes: each relation forwards and backwards, as its Cause-Effect and Effect-Cause are, and last none. */
import { findLabel, isReversed, relationOf, relationTies, type Tie, tieOf } from '#core'
import { linkInputs, type PaperSetup } from '#suggest'
import { add, constant, greater, matMul, mul, shift, type Tensor, toFloat, unsqueeze } from '#tensor'
import { inputsOf } from '../inputs.ts'
import { relationTargets } from '../targets.ts'

export function tiesOf({ schema }: Pick<PaperSetup, 'schema'>): Tie[] {
  const joinsEvents = (tie: Tie) => {
    const type = findLabel(schema, relationOf(tie)!)
    return type?.kind === 'relation' && type.joins !== 'entity'
  }
  return [...relationTies(schema).filter(joinsEvents), 'none']
}

/** A matrix with 1 where a row and a column match. Multiplying by it picks or adds up columns. */
export function selector<Row, Column>(
  rows: readonly Row[],
  columns: readonly Column[],
  matches: (row: Row, column: Column) => boolean,
): Tensor {
  const values = rows.flatMap(row => columns.map(column => Number(matches(row, column))))
  return constant('float32', [rows.length, columns.length], Float32Array.from(values))
}

/** Gives each row of [pairs, values] that of the opposite pair, which `linkFeeds` puts right after or before it. */
export function ofOppositePair(x: Tensor): Tensor {
  const { pairFrom, pairTo } = inputsOf(linkInputs)
  const [from, to] = [unsqueeze(toFloat(pairFrom), -1), unsqueeze(toFloat(pairTo), -1)]
  return add(mul(greater(to, from), shift(x, 0, -1)), mul(greater(from, to), shift(x, 0, 1)))
}

/** From a column for each relation, forwards, to one for each tie but none. */
export function byTie({ outputs }: PaperSetup, ties: readonly Tie[], byRelation: Tensor): Tensor {
  const toTies = (x: Tensor, backwards: boolean) =>
    matMul(
      x,
      selector(
        outputs.relations,
        ties.slice(0, -1),
        (id, tie) => relationOf(tie) === id && isReversed(tie) === backwards,
      ),
    )
  return add(toTies(byRelation, false), toTies(ofOppositePair(byRelation), true))
}

export function tieTargets(setup: PaperSetup, ties: readonly Tie[]) {
  const { related, judged } = inputsOf(relationTargets(setup.outputs.relations.length))
  return { related: byTie(setup, ties, related), judged: byTie(setup, ties, judged) }
}

/** The probability of each relation from a pair's first node to its second: the mean of the pair's two readings. */
export function relationShares({ schema, outputs }: PaperSetup, ties: readonly Tie[], shares: Tensor): Tensor {
  const read = (x: Tensor, backwards: boolean) =>
    matMul(
      x,
      selector(ties, outputs.relations, (tie, id) => tie === tieOf(schema, id, backwards)),
    )
  return mul(add(read(shares, false), read(ofOppositePair(shares), true)), 0.5)
}
