import * as Show from "../../../base/text/numbers.js"
import type { Comparison } from "../../figures/Comparison.js"
import { type Figures, gatedError } from "../../figures/Figures.js"
import type { Report } from "../Report.js"
import { hasVariants, type Words } from "../words/Words.js"
import { type Column, label, type NamedArm, namedArms, note, number, type Section, table } from "./Section.js"

const shares = [
  "high_confidence_error",
  "high_confidence_error_of_all",
  "low_confidence_coverage",
  "low_confidence_recall",
  "self_consistency",
] as const

/** A figure to a row and an arm to a column, since there are more figures than arms. */
export const figuresSection = (report: Report, words: Words): Section => {
  const { column } = words
  const figures: ReadonlyArray<Column<NamedArm>> = [
    number(column.n, (arm) => Show.whole(arm.n)),
    ...report.meta.setup.questions.map(({ name }) =>
      number<NamedArm>(words.labelled(column.accuracy, name), (arm) => Show.withRange(arm.intervals.accuracy[name])),
    ),
    number(column.macroF1, (arm) => Show.percent(arm.macro_f1)),
    ...shares.map((share) => number<NamedArm>(column[share], (arm) => Show.withRange(arm.intervals[share]))),
    number(column.ece, (arm) => Show.decimal(arm.ece, 4)),
    number(column.median, (arm) => Show.milliseconds(arm.median_ms)),
    number(column.p95, (arm) => Show.milliseconds(arm.p95_ms)),
    number(column.meanTokens, (arm) => Show.whole(arm.mean_input_tokens)),
    number(column.costPerThousand, (arm) => Show.dollars(arm.cost_per_1000_usd)),
  ]
  const arms = namedArms(report, words).map((arm) => number<Column<NamedArm>>(arm.name, ({ cell }) => cell(arm)))
  return {
    title: words.heading.figures,
    blocks: [table(figures, [label(column.figure, ({ title }) => title), ...arms]), note(words.note.figures)],
  }
}

export const comparisonsSection = ({ meta }: Report, words: Words): Section => {
  const { column } = words
  const pair: ReadonlyArray<Column<Comparison>> = [
    label(column.arm, ({ arm }) => words.arm(arm)),
    label(column.base, ({ base }) => words.arm(base)),
  ]
  const accuracy = table(meta.comparisons, [
    ...pair,
    number(column.fixed, ({ fixed }) => Show.whole(fixed)),
    number(column.broken, ({ broken }) => Show.whole(broken)),
    number(column.difference, (each) => Show.points(each.accuracy_difference)),
    number(column.interval, ({ interval }) => Show.pointsRange(interval)),
  ])
  const rated = meta.comparisons.flatMap((each) => (each.confident_errors ? { ...each, ...each.confident_errors } : []))
  const confident = table(rated, [
    ...pair,
    number(column.confidentErrors, ({ before, after }) => `${Show.whole(before)} → ${Show.whole(after)}`),
    number(column.corrected, ({ corrected }) => Show.whole(corrected)),
    number(column.lostConfidence, (each) => Show.whole(each.lost_confidence)),
    number(column.added, ({ added }) => Show.whole(added)),
  ])
  return {
    title: words.heading.comparisons,
    blocks:
      accuracy.rows.length === 0 ? [] : [accuracy, note(words.note.comparisons), ...(rated.length ? [confident] : [])],
  }
}

interface Slice {
  readonly group: string
  readonly arm: string
  readonly figures: Figures
}

type Grouping = "by_previous_turn" | "by_stratum" | "by_gold_source"

/** Every arm's figures in the first group, then in the second, and so on. */
const slices = (report: Report, grouping: Grouping, words: Words): ReadonlyArray<Slice> => {
  const arms = namedArms(report, words)
  const title = (key: string): string =>
    grouping === "by_previous_turn" ? words.term[key === "with" ? "with" : "without"] : key
  return Object.keys(arms[0]?.[grouping] ?? {}).flatMap((key) =>
    arms.flatMap((arm) => {
      const figures = arm[grouping][key]
      return figures ? { group: title(key), arm: arm.name, figures } : []
    }),
  )
}

/** Left out where it would only repeat the figures of all rows. */
export const groupSection =
  (grouping: Grouping) =>
  (report: Report, words: Words): Section => {
    const { column } = words
    const { setup } = report.meta
    const all = slices(report, grouping, words)
    const groups = table(all, [
      label(column.group, ({ group }) => group),
      label(column.arm, ({ arm }) => arm),
      number(column.n, ({ figures }) => Show.whole(figures.n)),
      number(column.accuracy, ({ figures }) => Show.withRange(figures.intervals.accuracy[setup.questions[0].name])),
      number(column.high_confidence_error, ({ figures }) => Show.withRange(gatedError(figures.intervals, setup))),
      number(column.low_confidence_recall, ({ figures }) => Show.withRange(figures.intervals.low_confidence_recall)),
    ])
    return {
      title: words.heading[grouping],
      blocks:
        all.length > setup.arms.length && (grouping !== "by_previous_turn" || hasVariants(setup))
          ? [{ ...groups, grouped: true }]
          : [],
    }
  }

export const watchSection = (report: Report, words: Words): Section => {
  const arms = namedArms(report, words)
  const strata = [null, ...Object.keys(report.meta.rows.by_stratum)]
  const lines = report.meta.setup.watch.flatMap((watched, index) =>
    strata.map((stratum) => ({ watched, index, stratum })),
  )
  const counts = table(lines, [
    label(
      `${words.column.gold} → ${words.column.predicted}`,
      ({ watched }) => `${watched.gold} → ${watched.predicted}`,
    ),
    label(words.column.group, ({ stratum }) => stratum ?? words.term.allRows),
    ...arms.map((arm) =>
      number<(typeof lines)[number]>(arm.name, ({ index, stratum }) => {
        const figures = stratum === null ? arm : arm.by_stratum[stratum]
        // With no scored row, 0 would read as no error.
        return Show.whole(figures?.n ? figures.watch[index]?.count : null)
      }),
    ),
  ])
  return { title: words.heading.watch, blocks: lines.length > 0 ? [{ ...counts, grouped: true }] : [] }
}
