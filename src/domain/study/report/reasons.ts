/** The verdict in sentences. */
import { sum } from "../../base/statistics/summaries.js"
import * as Show from "../../base/text/numbers.js"
import type { Gate } from "../verdict/Gate.js"
import type { Obstacle } from "../verdict/Obstacle.js"
import { straddles } from "../verdict/settling.js"
import { gateText } from "./gateText.js"
import type { Meta, Report } from "./Report.js"
import type { Words } from "./words/Words.js"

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
    case "no-incumbent":
      return say.noIncumbent
    case "no-figure":
      return say.noFigure(gateText(obstacle.gate, meta.setup, words).name, say.why[obstacle.gate.name])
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
  }
}

/** One cause stops every arm alike, and is told once, in the place of the first. */
const unansweredSentences = (first: Unanswered, { obstacles }: Meta, words: Words): ReadonlyArray<string> => {
  const alike = obstacles.filter(
    (other): other is Unanswered => other.kind === "unanswered" && other.reason === first.reason,
  )
  if (alike[0] !== first) return []
  const total = (status: "failed" | "waiting"): string => Show.whole(sum(alike.map((each) => each[status])))
  const arms = words.list(alike.map(({ arm }) => words.arm(arm)))
  return [words.obstacle.unanswered(arms, total("failed"), total("waiting"), first.reason)]
}

export const obstacleSentences = (meta: Meta, words: Words): ReadonlyArray<string> =>
  meta.obstacles.flatMap((obstacle) =>
    obstacle.kind === "unanswered"
      ? unansweredSentences(obstacle, meta, words)
      : obstacleSentence(obstacle, meta, words),
  )

export const gateSentence = (gate: Gate, { setup }: Meta, words: Words): string => {
  const { name, figure, limit } = gateText(gate, setup, words)
  return (gate.holds ? words.gate.held : words.gate.miss)(name, figure, limit)
}

/** The missed gates come first. */
const gateSentences = (meta: Meta, words: Words): ReadonlyArray<string> =>
  meta.gates.toSorted((a, b) => Number(a.holds) - Number(b.holds)).map((gate) => gateSentence(gate, meta, words))

/** Why the verdict is not settled. A blocked study has nothing yet to be in doubt about. */
export const doubtSentences = ({ doubt, gates, rows }: Meta, words: Words): ReadonlyArray<string> => {
  const [verdict] = doubt.verdict_by_repeat
  if (verdict === "blocked") return []
  const repeats = doubt.verdict_by_repeat.flatMap((other, index) =>
    other === verdict ? [] : [words.doubt.repeat(index + 1, words.verdict[other])],
  )
  if (doubt.open_gates.length === 0) return repeats
  const clear = gates.filter((gate) => verdict === "fail" && gate.name !== "focus" && !gate.holds && !straddles(gate))
  return [
    ...repeats,
    ...(clear.length > 0 ? [words.doubt.clearMiss(words.list(clear.map(({ name }) => words.gate.name[name])))] : []),
    words.doubt.open(words.list(doubt.open_gates.map((name) => words.gate.name[name]))),
    doubt.rows_to_settle === null
      ? words.doubt.noRows
      : words.doubt.rows(Show.whole(doubt.rows_to_settle), Show.whole(rows.with_gold)),
  ]
}

/** What the gates count, which the study file decides, and the error under either denominator. */
export const ruleSentences = ({ meta, arms }: Pick<Report, "meta" | "arms">, words: Words): ReadonlyArray<string> => {
  const { gates, confidence } = meta.setup
  const shares = meta.gated_arm === null ? undefined : arms[meta.gated_arm]?.intervals
  const rules = words.gate.rules(gates, confidence.high, confidence.low)
  if (!shares?.high_confidence_error) return [rules]
  const ofAll = Show.withCounts(shares.high_confidence_error_of_all)
  return [rules, words.gate.bothErrors(Show.withCounts(shares.high_confidence_error), ofAll)]
}

/** The answer to the study's second question, where the gated arm sees the previous turn. */
export const previousTurnSentences = (meta: Meta, words: Words): ReadonlyArray<string> => {
  const pair = meta.comparisons.find(({ arm, base }) => arm === meta.gated_arm && base === "candidate/V0")
  if (!pair?.interval) return []
  const { helps, hurts, unclear, detail } = words.previousTurn
  const finding = pair.interval.low > 0 ? helps : pair.interval.high < 0 ? hurts : unclear
  const change = Show.points(pair.accuracy_difference)
  const range = Show.pointsRange(pair.interval)
  return [
    words.labelled(
      finding,
      detail(words.arm(pair.arm), change, range, Show.whole(pair.fixed), Show.whole(pair.broken)),
    ),
  ]
}

export const reasonsFor = (report: Pick<Report, "meta" | "arms">, words: Words): ReadonlyArray<string> => {
  const { meta } = report
  return [
    ...obstacleSentences(meta, words),
    ...(meta.doubt.verdict_by_repeat[0] === "blocked" ? [] : gateSentences(meta, words)),
    ...doubtSentences(meta, words),
    ...ruleSentences(report, words),
  ]
}
