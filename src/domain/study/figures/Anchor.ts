import { difference, type Proportion } from "../../base/statistics/Proportion.js"
import { groups } from "../../base/statistics/summaries.js"
import { accuracyOf } from "./byCase.js"
import type { GradedAnswer } from "./GradedAnswer.js"
import { findArm, type GradedStudy } from "./GradedStudy.js"

/** V0's accuracy on the data and on the anchor, in one stratum, or in all rows where they share none. */
export interface AnchorGap {
  readonly stratum: string | null
  readonly data: Proportion
  readonly anchor: Proportion
  readonly difference: number
}

export interface Anchor {
  readonly accuracy: Proportion | null
  readonly stated_accuracy: number | null
  readonly gaps: ReadonlyArray<AnchorGap>
}

const gap = (
  stratum: string | null,
  ofData: ReadonlyArray<GradedAnswer>,
  ofAnchor: ReadonlyArray<GradedAnswer>,
): Array<AnchorGap> => {
  const data = accuracyOf(ofData)
  const anchor = accuracyOf(ofAnchor)
  return data && anchor ? [{ stratum, data, anchor, difference: difference(data.value, anchor.value) }] : []
}

export const anchorOf = (study: GradedStudy): Anchor | null => {
  if (study.anchor.length === 0) return null
  const data = findArm(study, "candidate/V0")?.answers ?? []
  const strata = new Map(groups(data, ({ row }) => row.stratum))
  const gaps = groups(study.anchor, ({ row }) => row.stratum).flatMap(([stratum, answers]) =>
    gap(stratum, strata.get(stratum) ?? [], answers),
  )
  return {
    accuracy: accuracyOf(study.anchor),
    stated_accuracy: study.setup.anchor?.accuracy ?? null,
    gaps: gaps.length > 0 ? gaps : gap(null, data, study.anchor),
  }
}
