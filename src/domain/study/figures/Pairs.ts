import * as Arr from "effect/Array"
import { type GradedAnswer, isScored } from "./GradedAnswer.js"

/** Two arms' answers to the same rows, in the same order. Two lists take a fifth of the memory of a list of pairs. */
export interface Pairs {
  readonly own: ReadonlyArray<GradedAnswer>
  readonly base: ReadonlyArray<GradedAnswer>
}

type OfPair<A> = (own: GradedAnswer, base: GradedAnswer) => A

export const mapPairs = <A>({ own, base }: Pairs, read: OfPair<A>): ReadonlyArray<A> =>
  own.map((answer, index) => read(answer, Arr.unsafeGet(base, index)))

export const pairsWhere = (pairs: Pairs, holds: OfPair<boolean>): Pairs => {
  const kept = mapPairs(pairs, holds)
  if (!kept.includes(false)) return pairs
  return { own: pairs.own.filter((_, index) => kept[index]), base: pairs.base.filter((_, index) => kept[index]) }
}

export const countPairs = ({ own, base }: Pairs, holds: OfPair<boolean>): number =>
  own.reduce((count, answer, index) => count + Number(holds(answer, Arr.unsafeGet(base, index))), 0)

/** The rows that both arms have scored. None where `base` is of an arm that was not run. */
export const paired = (own: ReadonlyArray<GradedAnswer>, base: ReadonlyArray<GradedAnswer>): Pairs =>
  pairsWhere({ own: base.length === 0 ? [] : own, base }, (answer, other) => isScored(answer) && isScored(other))
