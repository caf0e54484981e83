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

export type Condition = (answer: GradedAnswer) => boolean

export const always: Condition = () => true

const endsCase = (answer: GradedAnswer, next: GradedAnswer | undefined): boolean =>
  answer.row.case_id !== next?.row.case_id

export const caseCount = (answers: ReadonlyArray<GradedAnswer>): number =>
  answers.filter((answer, index) => endsCase(answer, answers[index + 1])).length

/** Counts the answers that meet `counted`, out of those that meet `among`. */
export const sumByCase = (answers: ReadonlyArray<GradedAnswer>, counted: Condition, among: Condition): ClusterSums => {
  const sums = noClusters()
  let count = 0
  let of = 0
  answers.forEach((answer, index) => {
    if (among(answer)) {
      of++
      if (counted(answer)) count++
    }
    if (of === 0 || !endsCase(answer, answers[index + 1])) return
    addCluster(sums, count, of)
    count = 0
    of = 0
  })
  return sums
}

export const shareOf = (answers: ReadonlyArray<GradedAnswer>, counted: Condition, among = always): Proportion | null =>
  clusteredProportion(sumByCase(answers, counted, among))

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

/** What each of several cut-offs accepts, in one pass. They are given from the lowest up. */
export const acceptedAt = (
  answers: ReadonlyArray<GradedAnswer>,
  cutoffs: ReadonlyArray<number>,
): ReadonlyArray<Accepted> => {
  const running = cutoffs.map((cutoff) => ({ cutoff, errors: noClusters(), wrong: 0, accepted: 0 }))
  answers.forEach((answer, index) => {
    const confidence = gatedConfidence(answer) ?? -1
    const wrong = Number(isWrong(answer))
    const isLast = endsCase(answer, answers[index + 1])
    for (const step of running) {
      if (confidence >= step.cutoff) {
        step.accepted++
        step.wrong += wrong
      }
      if (step.accepted === 0) break
      if (!isLast) continue
      addCluster(step.errors, step.wrong, step.accepted)
      step.wrong = 0
      step.accepted = 0
    }
  })
  return running
}
