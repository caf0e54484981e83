import * as Arr from "effect/Array"
import { lookup } from "../../base/schema/Dictionary.js"
import { byText } from "../../base/statistics/summaries.js"
import { notAsked, type Row } from "../record/Row.js"
import type { Setup } from "../record/Setup.js"
import { armName } from "../Variant.js"
import { type Grade, gradeOf, gradePool, isConsistent } from "./Grade.js"
import type { GradedAnswer, RowFacts } from "./GradedAnswer.js"
import type { GradedStudy } from "./GradedStudy.js"

/** Grades a study's rows one at a time and keeps only what the figures need, so that a large study fits in memory. */
export interface Grader {
  readonly add: (row: Row) => void
  readonly study: () => GradedStudy
}

/** One repeat of one arm, as it is read: a list for each field, with an item for each row. */
interface Column {
  readonly grades: Array<Grade>
  readonly confidence: Array<number | null>
  readonly ms: Array<number | null>
  readonly inputTokens: Array<number | null>
  readonly outputTokens: Array<number | null>
}

const emptyColumn = (): Column => ({ grades: [], confidence: [], ms: [], inputTokens: [], outputTokens: [] })

/** Case by case, and then by id, so that not even the rounding of a sum depends on the order that rows came in. */
const byCase = (a: RowFacts, b: RowFacts): number => byText(a.case_id, b.case_id) || byText(a.turn_id, b.turn_id)

/**
 * Puts the rows in order, and gives a way to turn a column into answers in that order. Making them only now lays an
 * arm's answers side by side in memory, where the figures' many passes over them run several times as fast.
 */
const inOrder = (
  unsorted: ReadonlyArray<RowFacts>,
): { readonly rows: ReadonlyArray<RowFacts>; readonly answersIn: (column: Column) => ReadonlyArray<GradedAnswer> } => {
  const places = [...unsorted.keys()].sort((a, b) => byCase(Arr.unsafeGet(unsorted, a), Arr.unsafeGet(unsorted, b)))
  const rows = places.map((place) => ({ ...Arr.unsafeGet(unsorted, place) }))
  const answersIn = (column: Column): ReadonlyArray<GradedAnswer> =>
    places.map((place, index) => ({
      row: Arr.unsafeGet(rows, index),
      grade: Arr.unsafeGet(column.grades, place),
      confidence: column.confidence[place] ?? null,
      ms: column.ms[place] ?? null,
      inputTokens: column.inputTokens[place] ?? null,
      outputTokens: column.outputTokens[place] ?? null,
    }))
  return { rows, answersIn }
}

export const makeGrader = (setup: Setup): Grader => {
  const first = setup.questions[0].name
  const pooled = gradePool()
  const rows: Record<Row["source"], Array<RowFacts>> = { data: [], anchor: [] }
  const arms = setup.arms.map((arm) => ({ arm, name: armName(arm), columns: Arr.makeBy(arm.repeats, emptyColumn) }))
  const anchor = emptyColumn()
  const onAnchor = arms.slice(0, 1).map(({ arm }) => ({ arm, name: "candidate/V0", columns: [anchor] }))
  const withGold = new Set<string>()

  const add = (row: Row): void => {
    const { turn_id, case_id, source, has_previous_turn, stratum, gold_source, gold_corrected } = row
    const golds = setup.questions.map(({ name }) => lookup(row.gold, name)?.toString() ?? null)
    const [gold, sketch] = [golds[0] ?? null, row.sketch || undefined]
    rows[source].push({ turn_id, case_id, has_previous_turn, stratum, gold, gold_source, gold_corrected, sketch })
    if (source === "data") for (const name of Object.keys(row.gold)) withGold.add(name)

    for (const { arm, name, columns } of source === "data" ? arms : onAnchor) {
      const given = lookup(row.arms, name)
      const outcomes = columns.map((_, repeat) => given?.[repeat] ?? notAsked)
      const consistent = isConsistent(outcomes, first)
      columns.forEach((column, repeat) => {
        const outcome = outcomes[repeat] ?? notAsked
        const call = outcome.status === "answered" ? outcome : undefined
        column.grades.push(pooled(gradeOf(outcome, golds, consistent, arm, setup)))
        column.confidence.push((call && lookup(call.answers, first)?.confidence) ?? null)
        column.ms.push(call?.ms ?? null)
        column.inputTokens.push(call?.input_tokens ?? null)
        column.outputTokens.push(call?.output_tokens ?? null)
      })
    }
  }

  const study = (): GradedStudy => {
    const data = inOrder(rows.data)
    return {
      setup,
      withGold,
      rows: data.rows,
      arms: arms.map(({ arm, name, columns }) => {
        const byRepeat = Arr.map(columns, data.answersIn)
        return { ...arm, name, answers: byRepeat[0], byRepeat }
      }),
      anchor: arms.length === 0 ? [] : inOrder(rows.anchor).answersIn(anchor),
    }
  }

  return { add, study }
}
