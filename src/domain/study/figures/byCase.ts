/** Counts case by case, since the turns of one case are not independent. A case's answers lie next to one another. */
import * as Arr from "effect/Array"
import {
  addCluster,
  type ClusterSums,
  clusteredProportion,
  noClusters,
  type PairedCluster,
} from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { type GradedAnswer, gatedConfidence, isWrong } from "./GradedAnswer.js"
import type { Pairs } from "./Pairs.js"

export const endsCase = (answer: GradedAnswer, next: GradedAnswer | undefined): boolean =>
  answer.row.case_id !== next?.row.case_id

export const caseCount = (answers: ReadonlyArray<GradedAnswer>): number =>
  answers.filter((answer, index) => endsCase(answer, answers[index + 1])).length

/** Counts rows out of rows, a case at a time. */
export class CaseCounter {
  readonly sums: ClusterSums = noClusters()
  #count = 0
  #of = 0

  /** Null leaves the row out. */
  add(counted: boolean | null | undefined): void {
    if (counted === true) this.#count++
    if (typeof counted === "boolean") this.#of++
  }

  endCase(): void {
    if (this.#of > 0) addCluster(this.sums, this.#count, this.#of)
    this.#count = 0
    this.#of = 0
  }
}

/** The share of scored answers that are right on the question at `index`, among those that have its gold. */
export const accuracyOf = (answers: ReadonlyArray<GradedAnswer>, index = 0): Proportion | null => {
  const counter = new CaseCounter()
  answers.forEach((answer, place) => {
    if (answer.grade.scored) counter.add(answer.grade.right[index])
    if (endsCase(answer, answers[place + 1])) counter.endCase()
  })
  return clusteredProportion(counter.sums)
}

/** One total for each case, to which `add` adds each of its pairs. */
export const pairsByCase = (
  pairs: Pairs,
  add: (total: PairedCluster, answer: GradedAnswer, base: GradedAnswer) => void,
): ReadonlyArray<PairedCluster> => {
  const totals: Array<PairedCluster> = []
  let total = { count: 0, of: 0, baseCount: 0, baseOf: 0 }
  pairs.own.forEach((answer, index) => {
    add(total, answer, Arr.unsafeGet(pairs.base, index))
    if (!endsCase(answer, pairs.own[index + 1])) return
    totals.push(total)
    total = { count: 0, of: 0, baseCount: 0, baseOf: 0 }
  })
  return totals
}

/** The wrong rows, out of those that a cut-off accepts. */
export interface Accepted {
  readonly cutoff: number
  readonly errors: ClusterSums
}

/** What each of several cut-offs accepts, in one pass. They are given from the highest down. */
export const acceptedAt = (
  answers: ReadonlyArray<GradedAnswer>,
  cutoffs: ReadonlyArray<number>,
): ReadonlyArray<Accepted> => {
  // `rows` and `wrong` count the open case's answers for which this is the highest cut-off that they reach.
  const steps = cutoffs.map((cutoff) => ({ cutoff, errors: noClusters(), rows: 0, wrong: 0 }))
  answers.forEach((answer, index) => {
    const confidence = gatedConfidence(answer) ?? -1
    const highest = steps.find(({ cutoff }) => confidence >= cutoff)
    if (highest) highest.rows++
    if (highest && isWrong(answer)) highest.wrong++
    if (!endsCase(answer, answers[index + 1])) return
    let accepted = 0
    let wrong = 0
    for (const step of steps) {
      accepted += step.rows
      wrong += step.wrong
      addCluster(step.errors, wrong, accepted)
      step.rows = 0
      step.wrong = 0
    }
  })
  return steps
}
