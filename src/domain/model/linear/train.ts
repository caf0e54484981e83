import type { Key } from "../text/hash.js"
import { indexKeys, type KeyIndex, rowOf } from "./KeyIndex.js"
import { type Bag, type Linear, shareOf, softmax } from "./Linear.js"

export interface Example {
  readonly bags: ReadonlyArray<Bag>
  readonly label: number
}

const vocabulary = (examples: ReadonlyArray<Example>): KeyIndex => {
  const counts = new Map<Key, number>()
  for (const { bags } of examples) {
    for (const key of new Set(bags.flatMap((bag) => bag.keys))) counts.set(key, (counts.get(key) ?? 0) + 1)
  }
  return indexKeys(new Set([...counts].filter(([, count]) => count > 1).map(([key]) => key)))
}

/** Softmax regression by stochastic gradient descent. */
export const train = (examples: ReadonlyArray<Example>, classes: number): Linear => {
  const index = vocabulary(examples)
  const weights = new Float32Array(index.lows.length * classes)
  const epochs = 8
  for (let step = 0; step < epochs * examples.length; step++) {
    const example = examples[(step * 7919) % examples.length]
    if (example === undefined) continue
    const cells = example.bags.flatMap((bag) =>
      bag.keys.map((key) => ({ start: rowOf(index, key) * classes, share: shareOf(bag) })).filter((c) => c.start >= 0),
    )
    const logits = Array.from({ length: classes }, (_, c) =>
      cells.reduce((sum, { start, share }) => sum + share * (weights[start + c] ?? 0), 0),
    )
    const rate = 0.6 * (1 - step / (epochs * examples.length))
    softmax(logits).forEach((probability, c) => {
      const change = rate * ((c === example.label ? 1 : 0) - probability)
      for (const { start, share } of cells) weights[start + c] = (weights[start + c] ?? 0) + change * share
    })
  }
  const scale = weights.reduce((top, weight) => Math.max(top, Math.abs(weight)), 0) / 127
  const bias = new Array<number>(classes).fill(0)
  return { index, weights: Int8Array.from(weights, (weight) => Math.round(weight / scale)), scale, bias }
}
