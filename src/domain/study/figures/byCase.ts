/** Counts case by case, since the turns of one case are not independent. A case's marks lie next to one another. */
import {
  addCluster,
  type ClusterSums,
  clusteredProportion,
  noClusters,
  type PairedCluster,
} from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { gatedConfidence, type Mark } from "./GradedAnswer.js"
import type { Pairs } from "./GradedStudy.js"

export type Condition = (mark: Mark) => boolean

export const always: Condition = () => true

const endsCase = (mark: Mark, next: Mark | undefined): boolean => mark.row.case_id !== next?.row.case_id

export const caseCount = (marks: ReadonlyArray<Mark>): number =>
  marks.filter((mark, index) => endsCase(mark, marks[index + 1])).length

/** Counts the marks that meet `counted`, out of those that meet `among`. */
export const sumByCase = (marks: ReadonlyArray<Mark>, counted: Condition, among: Condition): ClusterSums => {
  const sums = noClusters()
  let count = 0
  let of = 0
  marks.forEach((mark, index) => {
    if (among(mark)) {
      of++
      if (counted(mark)) count++
    }
    if (of === 0 || !endsCase(mark, marks[index + 1])) return
    addCluster(sums, count, of)
    count = 0
    of = 0
  })
  return sums
}

export const shareOf = (marks: ReadonlyArray<Mark>, counted: Condition, among = always): Proportion | null =>
  clusteredProportion(sumByCase(marks, counted, among))

/** One total for each case, to which `add` adds each of its pairs. */
export const pairsByCase = (
  pairs: Pairs,
  add: (total: PairedCluster, mark: Mark, base: Mark) => void,
): ReadonlyArray<PairedCluster> => {
  const totals: Array<PairedCluster> = []
  let total = { count: 0, of: 0, baseCount: 0, baseOf: 0 }
  pairs.forEach(([mark, base], index) => {
    add(total, mark, base)
    if (!endsCase(mark, pairs[index + 1]?.[0])) return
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
export const acceptedAt = (marks: ReadonlyArray<Mark>, cutoffs: ReadonlyArray<number>): ReadonlyArray<Accepted> => {
  const running = cutoffs.map((cutoff) => ({ cutoff, errors: noClusters(), wrong: 0, accepted: 0 }))
  marks.forEach((mark, index) => {
    const confidence = gatedConfidence(mark) ?? -1
    const [wrong, isLast] = [Number(mark.wrong), endsCase(mark, marks[index + 1])]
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
