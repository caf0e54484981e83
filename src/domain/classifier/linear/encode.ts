import { rowOf } from "../text/KeyIndex.js"
import { type Bag, shareOf } from "./Linear.js"
import type { Vocabulary } from "./vocabulary.js"

export interface Example {
  readonly bags: ReadonlyArray<Bag>
  /** The number of the right class. */
  readonly label: number
  /** Other classes that would do. */
  readonly alsoRight?: ReadonlyArray<number> | undefined
  /** Another model's logits, where this one is to learn only what that one gets wrong. */
  readonly prior?: ReadonlyArray<number> | undefined
}

/** An example as a matrix of weights sees it. */
export interface Encoded {
  /** The row of each known key, and what the key counts for. */
  readonly rows: Int32Array
  readonly shares: Float32Array
  /** The probability that each class should get. */
  readonly target: Float32Array
  readonly prior: ReadonlyArray<number> | undefined
}

/** How much of an example's probability goes to the other classes that would do. */
const alsoRightShare = 0.25

export const encode = (
  { bags, label, alsoRight = [], prior }: Example,
  { index }: Vocabulary,
  classes: number,
): Encoded => {
  const room = bags.reduce((count, { keys }) => count + keys.length, 0)
  const [rows, shares] = [new Int32Array(room), new Float32Array(room)]
  let known = 0
  for (const bag of bags) {
    const share = shareOf(bag)
    for (const key of bag.keys) {
      const row = rowOf(index, key)
      if (row < 0) continue
      rows[known] = row
      shares[known++] = share
    }
  }
  const target = new Float32Array(classes)
  for (const other of alsoRight) target[other] = alsoRightShare / alsoRight.length
  target[label] = alsoRight.length > 0 ? 1 - alsoRightShare : 1
  return { rows: rows.subarray(0, known), shares: shares.subarray(0, known), target, prior }
}
