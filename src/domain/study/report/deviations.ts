/** Where a study falls short of a full one, in sentences. */
import { difference } from "../../base/statistics/Proportion.js"
import { countOf, groups } from "../../base/statistics/summaries.js"
import * as Show from "../../base/text/numbers.js"
import type { Anchor } from "../figures/Anchor.js"
import { type Arm, findArm, type GradedStudy, gatedArm, unusableIn } from "../figures/GradedStudy.js"
import { minLabelRows } from "../figures/labels.js"
import { type ArmName, seesPreviousDecision } from "../Variant.js"
import { gateNames } from "../verdict/Gate.js"
import { modelLabelled } from "../verdict/Obstacle.js"
import type { Words } from "./words/Words.js"

const maxAnchorDrift = 0.01

export const anchorDrift = (anchor: Anchor | null, words: Words): ReadonlyArray<string> =>
  anchor?.accuracy &&
  anchor.stated_accuracy !== null &&
  Math.abs(difference(anchor.accuracy.value, anchor.stated_accuracy)) > maxAnchorDrift
    ? [words.deviation.anchorDrift(Show.withCounts(anchor.accuracy), Show.setPercent(anchor.stated_accuracy))]
    : []

const ofGates = (study: GradedStudy, { deviation: say, gate }: Words): ReadonlyArray<string> => {
  const { gates } = study.setup
  const runsV2 = study.arms.some(({ variant }) => seesPreviousDecision(variant))
  const off = gateNames.filter((name) => gates[name] === "off" && (name !== "focus" || runsV2))
  const rare = countOf(
    groups(study.rows, ({ gold }) => gold),
    ([, rows]) => rows.length < minLabelRows,
  )
  return [
    ...off.map((name) => say.gateOff(gate.name[name], name)),
    ...(gates.label_loss !== "off" && rare > 0 ? [say.rareLabels(Show.whole(rare), Show.whole(minLabelRows))] : []),
  ]
}

const ofArm = (arm: Arm, words: Words): ReadonlyArray<string> => {
  const { deviation: say } = words
  const name = words.arm(arm.name)
  const unusable = unusableIn(arm).map(({ row }) => row.turn_id)
  return [
    ...(arm.backend === "column" ? [say.column(name)] : []),
    ...(unusable.length > 0 ? [say.unusable(name, Show.whole(unusable.length), words.firstFew(unusable))] : []),
    ...(arm.folds === undefined ? [] : [say.crossValidated(words.roles[arm.role], arm.folds)]),
  ]
}

export const deviations = (
  study: GradedStudy,
  anchor: Anchor | null,
  refused: number,
  words: Words,
): ReadonlyArray<string> => {
  const say = words.deviation
  const has = (arm: ArmName): boolean => findArm(study, arm) !== undefined
  const ifAny = (rows: number, sentence: (rows: string) => string): string | false =>
    rows > 0 && sentence(Show.whole(rows))
  const found = [
    ...ofGates(study, words),
    ifAny(
      countOf(study.rows, (row) => row.gold_corrected === true),
      say.correctedGold,
    ),
    ...anchorDrift(anchor, words),
    ...study.arms.flatMap((arm) => ofArm(arm, words)),
    has("candidate/V2-chained") && !has("candidate/V2-gold") && say.noUpperBound,
    has("candidate/V1") && has("incumbent/V0") && !has("incumbent/V1") && say.noIncumbentV1,
    gatedArm(study)?.repeats === 1 && say.oneRepeat,
    ifAny(modelLabelled(study.anchor.map(({ row }) => row)), say.modelAnchor),
    ifAny(refused, say.refusals),
  ]
  return [...new Set(found.filter((sentence) => sentence !== false))]
}
