import * as Arr from "effect/Array"
import { lookup } from "../../base/schema/Dictionary.js"
import { byText } from "../../base/statistics/summaries.js"
import { notAsked, type Row } from "../record/Row.js"
import type { Setup } from "../record/Setup.js"
import { armName } from "../Variant.js"
import { gradeOf, gradePool, isConsistent } from "./Grade.js"
import type { GradedAnswer, RowFacts } from "./GradedAnswer.js"
import type { GradedStudy } from "./GradedStudy.js"

/** Grades a study's rows one at a time and keeps only what the figures need, so that a large study fits in memory. */
export interface Grader {
  readonly add: (row: Row) => void
  readonly study: () => GradedStudy
}

/** Case by case, and then by id, so that not even the rounding of a sum depends on the order that rows came in. */
const byCase = (a: RowFacts, b: RowFacts): number => byText(a.case_id, b.case_id) || byText(a.turn_id, b.turn_id)

const inOrder = (rows: ReadonlyArray<RowFacts>): (<A>(items: ReadonlyArray<A>) => ReadonlyArray<A>) => {
  const places = [...rows.keys()].sort((a, b) => byCase(Arr.unsafeGet(rows, a), Arr.unsafeGet(rows, b)))
  return (items) => places.map((place) => Arr.unsafeGet(items, place))
}

export const makeGrader = (setup: Setup): Grader => {
  const first = setup.questions[0].name
  const pooled = gradePool()
  const rows: Array<RowFacts> = []
  const arms = setup.arms.map((arm) => ({
    ...arm,
    name: armName(arm),
    byRepeat: Arr.makeBy(arm.repeats, (): Array<GradedAnswer> => []),
  }))
  const anchor: Array<GradedAnswer> = []
  const onAnchor = arms.slice(0, 1).map((arm): typeof arm => ({ ...arm, name: "candidate/V0", byRepeat: [anchor] }))
  const withGold = new Set<string>()

  const add = (row: Row): void => {
    const { turn_id, case_id, source, has_previous_turn, stratum, gold_source, gold_corrected } = row
    const golds = setup.questions.map(({ name }) => lookup(row.gold, name)?.toString() ?? null)
    const [gold, sketch] = [golds[0] ?? null, row.sketch || undefined]
    const facts = { turn_id, case_id, source, has_previous_turn, stratum, gold, gold_source, gold_corrected, sketch }
    if (source === "data") {
      rows.push(facts)
      for (const name of Object.keys(row.gold)) withGold.add(name)
    }

    for (const arm of source === "data" ? arms : onAnchor) {
      const given = lookup(row.arms, arm.name)
      const outcomes = arm.byRepeat.map((_, repeat) => given?.[repeat] ?? notAsked)
      const consistent = isConsistent(outcomes, first)
      outcomes.forEach((outcome, repeat) => {
        const call = outcome.status === "answered" ? outcome : undefined
        arm.byRepeat[repeat]?.push({
          row: facts,
          grade: pooled(gradeOf(outcome, golds, consistent, arm, setup)),
          confidence: (call && lookup(call.answers, first)?.confidence) ?? null,
          ms: call?.ms ?? null,
          inputTokens: call?.input_tokens ?? null,
          outputTokens: call?.output_tokens ?? null,
        })
      })
    }
  }

  const study = (): GradedStudy => {
    const sorted = inOrder(rows)
    return {
      setup,
      withGold,
      rows: sorted(rows),
      arms: arms.map((arm) => {
        const byRepeat = Arr.map(arm.byRepeat, (answers) => sorted(answers))
        return { ...arm, answers: byRepeat[0], byRepeat }
      }),
      anchor: anchor.toSorted((a, b) => byCase(a.row, b.row)),
    }
  }

  return { add, study }
}
