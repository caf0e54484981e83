/** The verdict in sentences. */

import { sum } from "../../base/statistics/summaries.js"
import * as Show from "../../base/text/numbers.js"
import type { Comparison } from "../figures/Comparison.js"
import type { ThetaPoint } from "../figures/confidence.js"
import { minLabelRows } from "../figures/labels.js"
import type { ArmName } from "../Variant.js"
import { minCases } from "../verdict/Conclusion.js"
import type { Gate } from "../verdict/Gate.js"
import type { Obstacle } from "../verdict/Obstacle.js"
import { gateText } from "./gateText.js"
import { gatedFigures, type Meta, type Report } from "./Report.js"
import { hasIncumbent, type Words } from "./words/Words.js"

/** A report before its reasons are written. */
type Findings = Pick<Report, "verdict" | "meta" | "arms">

type Unanswered = Extract<Obstacle, { kind: "unanswered" }>

const obstacleSentence = (obstacle: Exclude<Obstacle, Unanswered>, meta: Meta, words: Words): string => {
  const say = words.obstacle
  switch (obstacle.kind) {
    case "stopped":
      return say.stopped(obstacle.reason)
    case "other-model":
      return say.otherModel(words.arm(obstacle.arm), obstacle.pinned, obstacle.answered)
    case "no-gated-arm":
      return say.noGatedArm
    case "unusable":
      return say.unusable(words.arm(obstacle.arm), Show.whole(obstacle.rows))
    case "no-gates":
      return say.noGates
    case "no-incumbent":
      return words.sentences([say.noIncumbent(hasIncumbent(meta.setup)), say.turnOff(obstacle.gates)])
    case "no-confidence":
      return words.sentences([say.noConfidence, say.turnOff(obstacle.gates)])
    case "no-figure": {
      const { gate } = obstacle
      const missing = say.noFigure(gateText(gate, meta.setup, words).name, say.why[gate.name])
      return words.sentences([missing, say.turnOff([gate.name])])
    }
    case "unjudged":
      return say.unjudged(words.arm(obstacle.arm), obstacle.question)
    case "few-rows":
      return say.fewRows(Show.whole(obstacle.rows), Show.whole(obstacle.needed), obstacle.withPrevious)
    case "anchor-gap": {
      const { stratum, data, anchor } = obstacle.gap
      return say.anchorGap(stratum ?? words.term.allRows, Show.withCounts(data), Show.withCounts(anchor))
    }
    case "model-gold":
      return say.modelGold(Show.whole(obstacle.rows))
    case "few-confident":
      return say.fewConfident(Show.whole(obstacle.rows), Show.whole(obstacle.needed))
    case "gaps-in-log":
      return say.gapsInLog(Show.whole(obstacle.rows))
  }
}

/** Counts the calls with no answer, in one sentence for all the arms that have the same cause. */
const unansweredSentences = (first: Unanswered, { obstacles, setup }: Meta, words: Words): ReadonlyArray<string> => {
  // The cause that stopped the run has a sentence of its own.
  const causeOf = ({ reason }: Unanswered): string | null =>
    reason && !setup.stopped?.includes(reason) ? reason : null
  const alike = obstacles.filter(
    (other): other is Unanswered => other.kind === "unanswered" && causeOf(other) === causeOf(first),
  )
  if (alike[0] !== first) return []
  const total = (status: "failed" | "waiting"): string => Show.whole(sum(alike.map((each) => each[status])))
  const arms = words.list(alike.map(({ arm }) => words.arm(arm)))
  return [words.obstacle.unanswered(arms, total("failed"), total("waiting"), causeOf(first))]
}

export const obstacleSentences = (meta: Meta, words: Words): ReadonlyArray<string> =>
  meta.obstacles.flatMap((obstacle) =>
    obstacle.kind === "unanswered"
      ? unansweredSentences(obstacle, meta, words)
      : obstacleSentence(obstacle, meta, words),
  )

const maxNamedLabels = 3

/** Names each label that is lost or, failing that, each that may be. */
const labelSentences = ({ fallen = [], holds, limit }: Gate, words: Words): ReadonlyArray<string> => {
  const say = words.gate.label
  const named = fallen.filter(({ lost }) => lost !== holds)
  const rest = named.slice(maxNamedLabels).map(({ label }) => label)
  const most = Show.points(-limit, Show.decimalsOf(limit)).replace("+", "")
  return [
    ...named
      .slice(0, maxNamedLabels)
      .map(({ label, own, base, lost }) =>
        (lost ? say.lost : say.mayBeLost)(label, Show.fraction(own), Show.fraction(base), most),
      ),
    ...(rest.length > 0 ? [say.others(words.firstFew(rest))] : []),
  ]
}

/** The lowest cut-off for "unsure" at which a missed low-confidence recall would hold, and what that would flag. */
const lowCutoffSentences = (
  { name, holds, own, limit }: Gate,
  report: Findings,
  words: Words,
): ReadonlyArray<string> => {
  if (name !== "low_confidence_recall" || holds || own === null) return []
  const curve = gatedFigures(report)?.theta_curve ?? []
  const [all] = curve
  const flaggedErrors = ({ error }: ThetaPoint): number => (all?.error?.count ?? 0) - (error?.count ?? 0)
  const enough = curve.find((point) => flaggedErrors(point) / own.of >= limit)
  if (all === undefined || enough === undefined || enough.theta > report.meta.setup.confidence.high) return []
  return [words.gate.wouldHoldAt(enough.theta, Show.percent(all.coverage - enough.coverage))]
}

export const gateSentences = (gate: Gate, report: Findings, words: Words): ReadonlyArray<string> => {
  if (gate.fallen?.length) return labelSentences(gate, words)
  if (gate.value === null) return [words.gate.label.tooRare(Show.whole(minLabelRows))]
  const { name, figure, limit } = gateText(gate, report.meta.setup, words)
  return [
    (gate.holds ? words.gate.held : words.gate.miss)(name, figure, limit),
    ...lowCutoffSentences(gate, report, words),
  ]
}

/** Why the verdict is not settled. A blocked study has nothing yet to be in doubt about. */
export const doubtSentences = ({ verdict, meta: { doubt, rows } }: Findings, words: Words): ReadonlyArray<string> => {
  if (verdict === "blocked") return []
  const say = words.doubt
  const repeats = doubt.verdict_by_repeat.flatMap((other, index) =>
    other === verdict ? [] : [say.repeat(index + 1, words.verdict[other])],
  )
  if (doubt.cases < minCases) return [...repeats, say.fewCases(Show.whole(doubt.cases), Show.whole(minCases))]
  const open =
    doubt.open_gates.length > 0 ? [say.open(words.list(doubt.open_gates.map((name) => words.gate.name[name])))] : []
  if (doubt.rows_to_settle !== null) {
    return [...repeats, ...open, say.rows(Show.whole(doubt.rows_to_settle), Show.whole(rows.with_gold))]
  }
  return [...repeats, ...open, ...(open.length > 0 && verdict !== "insufficient-data" ? [say.noRows] : [])]
}

/** What the gates on confidence count, which the study file decides, and the error under either denominator. */
export const ruleSentences = (report: Findings, words: Words): ReadonlyArray<string> => {
  const { gates, confidence } = report.meta.setup
  if (gates.high_confidence_error === "off" && gates.low_confidence_recall === "off") return []
  const arm = gatedFigures(report)
  const { high_confidence_error: ofConfident, high_confidence_error_of_all: ofAll } = arm?.intervals ?? {}
  const { rows = 0, wrong = 0 } = arm?.missing_confidence ?? {}
  return [
    words.gate.rules(gates, confidence.high, confidence.low),
    ...(ofConfident ? [words.gate.bothErrors(Show.withCounts(ofConfident), Show.withCounts(ofAll))] : []),
    ...(rows > 0 ? [words.gate.missingConfidence(Show.whole(rows), Show.whole(wrong))] : []),
  ]
}

/** Does the previous turn help? Showing it and passing on its decision are two steps, and each gets an answer. */
export const previousTurnSentences = ({ verdict, meta }: Findings, words: Words): ReadonlyArray<string> => {
  const say = words.previousTurn
  const find = (arm: ArmName, base: ArmName): Comparison | undefined =>
    meta.comparisons.find((pair) => pair.arm === arm && pair.base === base)
  const sentence = (step: string, pair: Comparison | undefined): ReadonlyArray<string> => {
    if (!pair?.n || verdict === "blocked") return []
    const detail = say.detail(Show.whole(pair.fixed), Show.whole(pair.broken), Show.points(pair.accuracy_difference))
    return [words.labelled(say[pair.finding](step), detail)]
  }
  const shown = find("candidate/V1", "candidate/V0")
  const v2 = (base: ArmName): Comparison | undefined =>
    find("candidate/V2-chained", base) ?? find("candidate/V2-told", base)
  const second = v2("candidate/V1")
  return [
    ...sentence(say.showing, shown),
    ...(second
      ? sentence(second.arm === "candidate/V2-told" ? say.telling : say.carrying, second)
      : sentence(say.both, v2("candidate/V0"))),
  ]
}

/** The missed gates come before those that hold. */
export const reasonsFor = (report: Findings, words: Words): ReadonlyArray<string> => {
  const { meta, verdict } = report
  const gates = verdict === "blocked" ? [] : meta.gates.toSorted((a, b) => Number(a.holds) - Number(b.holds))
  return [
    ...obstacleSentences(meta, words),
    ...gates.flatMap((gate) => gateSentences(gate, report, words)),
    ...doubtSentences(report, words),
    ...ruleSentences(report, words),
  ]
}
