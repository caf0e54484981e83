import { keyBits, pair } from "../../base/hash.js"
import type { Uniform } from "../../base/statistics/random.js"
import type { Encoded } from "./encode.js"
import { softmax } from "./Linear.js"
import type { Steps } from "./Steps.js"

export interface Descent {
  readonly classes: number
  readonly epochs: number
  /** The first step's size. It falls evenly to nothing. */
  readonly rate: number
  /** The share of keys hidden at each step, so that no answer rests on one word. */
  readonly dropout: number
  /** By how many logits the right class should win. */
  readonly margin: number
}

/** An error this small moves no weight, which spares most of the work where there are many classes. */
const negligible = 0.003
const seed = 20260927

/** Uniform on [0, 1), by hashing a counter. Training draws some ten million, too many for a finer generator. */
const counterNoise = (): Uniform => {
  let draws = 0
  return () => pair(pair(seed, draws++), seed) / (1 << keyBits)
}

const shuffled = <A>(items: ReadonlyArray<A>, uniform: Uniform): ReadonlyArray<A> =>
  items
    .map((item) => ({ item, place: uniform() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item)

/** Softmax regression by stochastic gradient descent. Each row's weights move at its own `pace`. */
export function* regression(
  examples: ReadonlyArray<Encoded>,
  pace: Float32Array,
  descent: Descent,
): Steps<Float32Array> {
  const { classes, epochs, dropout, margin } = descent
  const weights = new Float32Array(pace.length * classes)
  const uniform = counterNoise()
  const keptStarts: Array<number> = []
  const keptSteps: Array<number> = []

  const step = ({ rows, shares, target, prior }: Encoded, rate: number): void => {
    const logits: Array<number> = []
    for (let c = 0; c < classes; c++) logits.push((prior?.[c] ?? 0) - (target[c] ? margin : 0))
    let kept = 0
    for (let at = 0; at < rows.length; at++) {
      if (uniform() < dropout) continue
      const row = rows[at] ?? 0
      const start = row * classes
      const share = (shares[at] ?? 0) / (1 - dropout)
      for (let c = 0; c < classes; c++) logits[c] = (logits[c] ?? 0) + share * (weights[start + c] ?? 0)
      keptStarts[kept] = start
      keptSteps[kept++] = rate * share * (pace[row] ?? 0)
    }
    softmax(logits).forEach((probability, c) => {
      const error = (target[c] ?? 0) - probability
      if (Math.abs(error) < negligible) return
      for (let at = 0; at < kept; at++) {
        const cell = (keptStarts[at] ?? 0) + c
        weights[cell] = (weights[cell] ?? 0) + error * (keptSteps[at] ?? 0)
      }
    })
  }

  const steps = epochs * examples.length
  let left = steps
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of shuffled(examples, uniform)) step(example, (descent.rate * left--) / steps)
    yield
  }
  return weights
}
