/** The advice in sentences. What it says is decided in `verdict/Advice.ts`. */
import * as Show from "../../base/text/numbers.js"
import { fewestCases } from "../figures/cutoff.js"
import { limitOrDefault } from "../record/Setup.js"
import { minCases } from "../verdict/Conclusion.js"
import { gatedFigures, incumbentFigures, type Report } from "./Report.js"
import { hasIncumbent, type Words } from "./words/Words.js"

/** How to get from an unsettled verdict to a settled one. */
const settlingSentences = (
  { settled, meta: { doubt, advice } }: Report,
  { advice: say }: Words,
): ReadonlyArray<string> => {
  if (settled || advice.step === "unblock") return []
  if (doubt.cases < minCases) return [say.moreCases(Show.whole(minCases))]
  return doubt.rows_to_settle === null ? [] : [say.moreRows(Show.whole(doubt.rows_to_settle))]
}

const meanwhileSentences = (report: Report, words: Words): ReadonlyArray<string> => {
  const say = words.advice
  const limit = limitOrDefault(report.meta.setup.gates, "high_confidence_error")
  const safe = gatedFigures(report)?.advice
  const [cutoff, coverage] = [Show.decimal(safe?.cutoff, 2), Show.percent(safe?.coverage)]
  const cascade = safe?.cascade
  const outcome = say.together(Show.percent(cascade?.accuracy.value), Show.percent(cascade?.incumbent_accuracy))
  switch (report.meta.advice.meanwhile) {
    case null:
      return []
    case "no-safe-cutoff":
      return [say.noCutoff(Show.setPercent(limit))]
    case "accepts-all": {
      const missed = report.meta.gates.filter(({ holds }) => holds === false).map(({ name }) => name)
      return [say.acceptsAll(cutoff, Show.setPercent(limit)), ...(missed.length > 0 ? [say.mendGate(missed)] : [])]
    }
    case "above-cutoff":
      return [say.aboveCutoff(cutoff, coverage, Show.setPercent(limit)), ...(cascade ? [say.noGain] : [])]
    case "cascade-is-worse":
      return cascade?.lost_labels.length
        ? [say.cascadeLoses(words.list(cascade.lost_labels))]
        : [say.cascadeIsWorse, outcome]
    case "cascade": {
      const [cost, alone] = [cascade?.cost_per_1000_usd ?? null, incumbentFigures(report)?.cost_per_1000_usd]
      const price = cost === null || !alone ? [] : [say.price(Show.dollars(cost), Show.dollars(alone))]
      return [say.cascade(cutoff, coverage), outcome, ...price]
    }
  }
}

export const adviceSentences = (report: Report, words: Words): ReadonlyArray<string> => {
  const { advice, setup } = report.meta
  return [
    words.advice.step(hasIncumbent(setup))[advice.step],
    ...settlingSentences(report, words),
    ...meanwhileSentences(report, words),
    ...advice.passing_arms.map((arm) => words.advice.wouldPass(words.arm(arm))),
  ]
}

/** How the safe cut-off is found, and what it takes to have one. */
export const cutoffMethod = ({ meta }: Report, words: Words): string => {
  const limit = limitOrDefault(meta.setup.gates, "high_confidence_error")
  const fewest = limit > 0 ? [words.note.fewestCases(Show.whole(fewestCases(limit)))] : []
  return words.sentences([words.note.cutoff(Show.setPercent(limit)), ...fewest])
}
