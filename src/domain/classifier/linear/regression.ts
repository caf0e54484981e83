import { keyBits, pair } from "../../base/hash.js"
import type { Uniform } from "../../base/statistics/random.js"
import type { Encoded } from "./encode.js"
import { softmax } from "./Linear.js"

export interface Descent {
  readonly classes: number
  readonly epochs: number
  /** The first step's size. It falls evenly to nothing. */
  readonly rate: number
  /** The share of keys hidden at each step, so that no answer rests on one word. */
  readonly dropout: number
  /** By how many logits the right class should win. */
  readonly margin: number
  /** An error under this moves no weight, which spares much of the work where there are many classes. */
  readonly negligible?: number
}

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

/** The keys that dropout left to one step: where each one's weights start, what it counts for, and how far it moves. */
interface Kept {
  count: number
  readonly starts: Int32Array
  readonly shares: Float64Array
  readonly steps: Float64Array
}

/** Adds the kept keys' weights to the logits. Most of training is spent here, and four rows at once halve the time. */
const addRows = (logits: Float64Array, weights: Float32Array, { count, starts, shares }: Kept): void => {
  const classes = logits.length
  for (let at = 0; at < count; at += 4) {
    const a = starts[at] ?? 0
    const b = starts[at + 1] ?? 0
    const c = starts[at + 2] ?? 0
    const d = starts[at + 3] ?? 0
    const ofA = shares[at] ?? 0
    const ofB = shares[at + 1] ?? 0
    const ofC = shares[at + 2] ?? 0
    const ofD = shares[at + 3] ?? 0
    for (let k = 0; k < classes; k++) {
      logits[k] =
        (logits[k] ?? 0) +
        ofA * (weights[a + k] ?? 0) +
        ofB * (weights[b + k] ?? 0) +
        ofC * (weights[c + k] ?? 0) +
        ofD * (weights[d + k] ?? 0)
    }
  }
}

/** Moves the kept keys' weights of one class against its error. */
const moveColumn = (weights: Float32Array, column: number, error: number, { count, starts, steps }: Kept): void => {
  for (let at = 0; at < count; at++) {
    const cell = (starts[at] ?? 0) + column
    weights[cell] = (weights[cell] ?? 0) + error * (steps[at] ?? 0)
  }
}

/** Softmax regression by stochastic gradient descent. Each row's weights move at its own `pace`. */
export const regression = (examples: ReadonlyArray<Encoded>, pace: Float32Array, descent: Descent): Float32Array => {
  const { classes, epochs, dropout, margin, negligible = 0.003 } = descent
  const weights = new Float32Array(pace.length * classes)
  const uniform = counterNoise()
  const logits = new Float64Array(classes)
  // Three more, since `addRows` reads by fours.
  const room = examples.reduce((most, { rows }) => Math.max(most, rows.length), 0) + 3
  const kept: Kept = {
    count: 0,
    starts: new Int32Array(room),
    shares: new Float64Array(room),
    steps: new Float64Array(room),
  }

  const keepSome = ({ rows, shares }: Encoded, rate: number): void => {
    let count = 0
    for (let at = 0; at < rows.length; at++) {
      if (uniform() < dropout) continue
      const row = rows[at] ?? 0
      const share = (shares[at] ?? 0) / (1 - dropout)
      kept.starts[count] = row * classes
      kept.shares[count] = share
      kept.steps[count++] = rate * share * (pace[row] ?? 0)
    }
    kept.count = count
    kept.shares.fill(0, count, count + 3)
  }

  const step = (example: Encoded, rate: number): void => {
    const { target, prior } = example
    keepSome(example, rate)
    for (let c = 0; c < classes; c++) logits[c] = (prior?.[c] ?? 0) - (target[c] ? margin : 0)
    addRows(logits, weights, kept)
    const chances = softmax(logits)
    for (let c = 0; c < classes; c++) {
      const error = (target[c] ?? 0) - (chances[c] ?? 0)
      if (Math.abs(error) >= negligible) moveColumn(weights, c, error, kept)
    }
  }

  const steps = epochs * examples.length
  let left = steps
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of shuffled(examples, uniform)) step(example, (descent.rate * left--) / steps)
  }
  return weights
}
