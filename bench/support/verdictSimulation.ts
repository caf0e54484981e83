/** Draws studies from populations whose true figures are known, and counts how often the report's promises break. */

import type { Interval } from "../../src/domain/base/statistics/Proportion.js"
import { seeded, type Uniform } from "../../src/domain/base/statistics/random.js"
import { countOf, sum } from "../../src/domain/base/statistics/summaries.js"
import { safeCutoff } from "../../src/domain/study/figures/cutoff.js"
import type { GradedAnswer } from "../../src/domain/study/figures/GradedAnswer.js"
import type { Arm, GradedStudy } from "../../src/domain/study/figures/GradedStudy.js"
import { paired } from "../../src/domain/study/figures/Pairs.js"
import { armName, type Role, type Variant } from "../../src/domain/study/Variant.js"
import type { GateName } from "../../src/domain/study/verdict/Gate.js"
import { gatesOf, labelGate } from "../../src/domain/study/verdict/gates.js"
import { syntheticSetup } from "./syntheticStudy.js"

/** The chance that a turn takes its case's luck and not its own. Two turns' errors correlate by its square. */
export const bunchings = { independent: 0, "bunched a little": 0.4, "bunched a lot": 0.7, "whole cases": 1 }

export interface Design {
  readonly cases: number
  /** On average. A case has from 1 turn to nearly twice this many. */
  readonly turns: number
  readonly bunching: number
  readonly draws: number
}

interface Turn {
  readonly case_id: string
  /** Uniform on [0, 1). The same `stream` gives the same number, and a case's turns tend to share it. */
  readonly luck: (stream: number) => number
}

const drawTurns = ({ cases, turns, bunching }: Design, uniform: Uniform): ReadonlyArray<Turn> =>
  Array.from({ length: cases }, (_, index) => {
    const shared: Array<number> = []
    return Array.from({ length: 1 + Math.floor(uniform() * (2 * turns - 1)) }, (): Turn => {
      const drawn: Array<number> = []
      const luck = (stream: number): number => {
        shared[stream] ??= uniform()
        drawn[stream] ??= uniform() < bunching ? shared[stream] : uniform()
        return drawn[stream]
      }
      return { case_id: `case-${index}`, luck }
    })
  }).flat()

interface Said {
  readonly wrong: boolean
  readonly confidence?: number
  readonly gold?: string
}

/** Graded answers are made directly: through rows and outcomes, the draws would take ten times as long. */
const answersOf = (turns: ReadonlyArray<Turn>, say: (turn: Turn) => Said): ReadonlyArray<GradedAnswer> =>
  turns.map((turn) => {
    const { wrong, confidence = null, gold = "a" } = say(turn)
    const { case_id } = turn
    return {
      row: {
        turn_id: "",
        case_id,
        has_previous_turn: true,
        stratum: null,
        gold,
        gold_source: null,
        sketch: undefined,
      },
      grade: {
        status: "answered",
        scored: true,
        label: "",
        right: [!wrong],
        wrong,
        consistent: null,
        model: null,
        reason: null,
      },
      confidence,
      ms: null,
      inputTokens: null,
      outputTokens: null,
    }
  })

const shareOfDraws = (design: Design, holds: (turns: ReadonlyArray<Turn>, uniform: Uniform) => boolean): number => {
  const uniform = seeded(5)
  return (
    countOf(
      Array.from({ length: design.draws }, () => holds(drawTurns(design, uniform), uniform)),
      Boolean,
    ) / design.draws
  )
}

const arm = (role: Role, variant: Variant, answers: ReadonlyArray<GradedAnswer>): Arm => ({
  ...{ role, variant, backend: "jev", model: null, pinned_model: null, repeats: 1, price: null },
  name: armName({ role, variant }),
  answers,
  byRepeat: [answers],
})

/**
 * The gated arm is wrong on 12% of turns: 3% confidently, 7.2% unsure. V0 has those errors and 2% more confident ones,
 * and lacks the first 0.5%. The incumbent shares half of the gated arm's errors, and errs on 3% of the other turns.
 */
const trueFigures = {
  high_confidence_error: 0.03 / (0.03 + 0.88),
  low_confidence_recall: 0.6,
  accuracy_margin: 0.06 + 0.94 * 0.03 - 0.12,
  focus: 0.03 / 0.91 - 0.045 / 0.91,
} satisfies Partial<Record<GateName, number>>

const studyOf = (turns: ReadonlyArray<Turn>): readonly [GradedStudy, Arm] => {
  const saying =
    (from: number, to: number) =>
    (turn: Turn): Said => {
      const luck = turn.luck(0)
      const isSure = luck < 0.03 || luck >= 0.12
      const wrong = isSure ? luck >= from && luck < to : true
      return { wrong, confidence: isSure ? 0.95 : luck < 0.102 ? 0.2 : 0.7 }
    }
  const gated = arm("candidate", "V2-chained", answersOf(turns, saying(0, 0.03)))
  const v0 = arm("candidate", "V0", answersOf(turns, saying(0.005, 0.14)))
  const incumbent = arm(
    "incumbent",
    "V0",
    answersOf(turns, ({ luck }) => ({ wrong: luck(0) < 0.06 || luck(1) < 0.03 })),
  )
  const setup = { ...syntheticSetup(["a"]), strata: null }
  return [{ setup, rows: [], arms: [gated, v0, incumbent], anchor: [], withGold: new Set() }, gated]
}

/** For each gate, the share of draws in which its interval holds the true figure. */
export const coverage = (design: Design): Record<string, number> => {
  const uniform = seeded(5)
  const gates = Array.from({ length: design.draws }, () => gatesOf(...studyOf(drawTurns(design, uniform)))).flat()
  return Object.fromEntries(
    Object.entries(trueFigures).map(([name, truth]) => {
      const intervals = gates.flatMap((gate): Interval | [] => (gate.name === name && gate.interval) || [])
      return [name, countOf(intervals, ({ low, high }) => low <= truth && truth <= high) / intervals.length]
    }),
  )
}

export interface Population {
  /** How common a confidence is, to any scale. */
  readonly weight: (confidence: number) => number
  readonly error: (confidence: number) => number
}

export const populations = {
  calibrated: { weight: (confidence) => 1 / (1.01 - confidence), error: (confidence) => (1 - confidence) * 0.5 },
  "a slow rise": { weight: () => 1, error: (confidence) => (1 - confidence) * 0.09 },
  "just over the limit throughout": { weight: () => 1, error: () => 0.031 },
  "a step": { weight: () => 1, error: (confidence) => (confidence >= 0.5 ? 0.002 : 0.3) },
  "worst when surest": { weight: () => 1, error: (confidence) => 0.005 + 0.06 * confidence ** 2 },
} satisfies Record<string, Population>

const limit = 0.03

type Choose = (answers: ReadonlyArray<GradedAnswer>, limit: number) => { readonly cutoff: number } | null

/** The shares of draws that give a cut-off, and that give one whose true error is over 3%. */
export const cutoffPromise = (
  design: Design,
  { weight, error }: Population,
  choose: Choose = safeCutoff,
): { readonly found: number; readonly broken: number } => {
  const levels = Array.from({ length: 101 }, (_, hundredths) => hundredths / 100)
  const trueError = (cutoff: number): number => {
    const accepted = levels.filter((level) => level >= cutoff)
    return sum(accepted.map((level) => weight(level) * error(level))) / sum(accepted.map(weight))
  }
  const upTo = levels.map((_, index) => sum(levels.slice(0, index + 1).map(weight)) / sum(levels.map(weight)))
  let found = 0
  const broken = shareOfDraws(design, (turns, uniform) => {
    const answers = answersOf(turns, ({ luck }) => {
      const place = uniform()
      const confidence = upTo.findIndex((reached) => place < reached) / 100
      return { confidence, wrong: luck(0) < error(confidence) }
    })
    const chosen = choose(answers, limit)
    if (chosen !== null) found++
    return chosen !== null && trueError(chosen.cutoff) > limit
  })
  return { found: found / design.draws, broken }
}

/**
 * The share of draws that the label gate fails. Both arms err on 25% of turns, apart from each other, and a case tends
 * to keep its label. `lostRecall` is the candidate's on the first label, where it is to be worse.
 */
export const labelGateFails = (design: Design, labels: number, lostRecall = 0.75): number =>
  shareOfDraws(design, (turns) => {
    const gold = ({ luck }: Turn): string => String(Math.floor(luck(2) * labels))
    const own = answersOf(turns, (turn) => ({
      gold: gold(turn),
      wrong: turn.luck(0) >= (gold(turn) === "0" ? lostRecall : 0.75),
    }))
    const base = answersOf(turns, (turn) => ({ gold: gold(turn), wrong: turn.luck(1) >= 0.75 }))
    return labelGate("candidate/V0", paired(own, base), 0.2).holds === false
  })
