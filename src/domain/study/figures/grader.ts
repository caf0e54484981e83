import * as Arr from "effect/Array"
import { lookup } from "../../base/schema/Dictionary.js"
import { byText } from "../../base/statistics/summaries.js"
import type { Row } from "../record/Row.js"
import { notAsked } from "../record/Row.js"
import type { ArmSetup, Setup } from "../record/Setup.js"
import { armName } from "../Variant.js"
import { gradeOf, gradePool, isConsistent } from "./Grade.js"
import { Amounts, type Facts, Mark } from "./GradedAnswer.js"
import type { MarkedStudy } from "./GradedStudy.js"

/** Takes a study's rows one at a time and keeps only their marks, so that the rows need never be in memory at once. */
export interface MarkSheet {
  readonly add: (row: Row) => void
  readonly study: () => MarkedStudy
}

/** One repeat of one arm. */
interface Column {
  readonly amounts: Amounts
  readonly marks: Array<Mark>
}

const column = (): Column => ({ amounts: new Amounts(), marks: [] })

/** Case by case, and then by id, so that not even the rounding of a sum depends on the order that rows came in. */
const byCase = (a: Facts, b: Facts): number => byText(a.case_id, b.case_id) || byText(a.turn_id, b.turn_id)

const inOrder = (rows: ReadonlyArray<Facts>): (<A>(items: ReadonlyArray<A>) => ReadonlyArray<A>) => {
  const places = rows.map((row, place) => ({ row, place })).sort((a, b) => byCase(a.row, b.row))
  return (items) => places.map(({ place }) => Arr.unsafeGet(items, place))
}

export const markSheet = (setup: Setup): MarkSheet => {
  const first = setup.questions[0].name
  const pooled = gradePool()
  const rows: Array<Facts> = []
  const arms = setup.arms.map((arm) => ({ arm, name: armName(arm), columns: Arr.makeBy(arm.repeats, column) }))
  const anchor = column()
  const onAnchor = arms.find(({ arm }) => arm.role === "candidate")
  const withGold = new Set<string>()

  const add = (row: Row): void => {
    const { turn_id, case_id, source, has_previous_turn, stratum, gold_source, gold_corrected } = row
    const golds = setup.questions.map(({ name }) => lookup(row.gold, name)?.toString() ?? null)
    const [gold, sketch] = [golds[0] ?? null, row.sketch || undefined]
    const facts: Facts = {
      turn_id,
      case_id,
      source,
      has_previous_turn,
      stratum,
      gold,
      gold_source,
      gold_corrected,
      sketch,
    }

    const markArm = (arm: ArmSetup, name: string, columns: ReadonlyArray<Column>): void => {
      const given = lookup(row.arms, name)
      const outcomes = columns.map((_, repeat) => given?.[repeat] ?? notAsked)
      const consistent = isConsistent(outcomes, first)
      columns.forEach(({ amounts, marks }, repeat) => {
        const outcome = outcomes[repeat] ?? notAsked
        const call = outcome.status === "answered" ? outcome : undefined
        const place = amounts.add(call, call && lookup(call.answers, first)?.confidence)
        marks.push(new Mark(facts, pooled(gradeOf(outcome, golds, consistent, arm, setup)), amounts, place))
      })
    }

    if (source === "anchor") {
      if (onAnchor) markArm(onAnchor.arm, "candidate/V0", [anchor])
    } else {
      rows.push(facts)
      for (const name of Object.keys(row.gold)) withGold.add(name)
      for (const { arm, name, columns } of arms) markArm(arm, name, columns)
    }
  }

  const study = (): MarkedStudy => {
    const sorted = inOrder(rows)
    return {
      setup,
      withGold,
      rows: sorted(rows),
      arms: arms.map(({ arm, name, columns }) => {
        const byRepeat = Arr.map(columns, ({ marks }) => sorted(marks))
        return { ...arm, name, marks: byRepeat[0], byRepeat }
      }),
      anchor: anchor.marks.toSorted((a, b) => byCase(a.row, b.row)),
    }
  }

  return { add, study }
}
