import * as Show from "../../base/text/numbers.js"
import { headed, paragraphs } from "../report/summary.js"
import { type Words, wordsFor } from "../report/words/Words.js"
import { type Change, type MeanChange, type Measured, standingOf } from "./Change.js"

/** One of the two reports that are compared. */
export interface Compared extends Measured {
  readonly source: string
}

const maxLabels = 5

const amountLines = (
  title: string,
  change: MeanChange | null,
  show: (amount: number) => string,
  words: Words,
): ReadonlyArray<string> => {
  if (change === null) return []
  const signed = (amount: number): string => `${amount < 0 ? "−" : "+"}${show(Math.abs(amount))}`
  const range = change.interval ? `${signed(change.interval.low)} … ${signed(change.interval.high)}` : Show.none
  return [
    words.labelled(
      title,
      `${show(change.before)} → ${show(change.after)}, ${signed(change.after - change.before)} (${range})`,
    ),
  ]
}

/** The largest falls and the largest rises. */
const movedLabelLines = ({ movedLabels }: Change, words: Words): ReadonlyArray<string> => {
  const shown = movedLabels.filter((_, rank) => rank < maxLabels || rank >= movedLabels.length - maxLabels)
  const lines = shown.map(({ label, base, own, difference, interval }) =>
    words.labelled(
      label,
      `${Show.fraction(base)} → ${Show.fraction(own)}, ${Show.points(difference)} (${Show.pointsRange(interval)})`,
    ),
  )
  return headed(words.compare.moved(Show.whole(movedLabels.length), Show.whole(shown.length)), lines)
}

const findings = ({ accuracy, labelLoss, n }: Change, { compare: say }: Words): ReadonlyArray<string> => {
  if (n === 0) return [say.noRows]
  const limit = (share: number): string => Show.points(share, Show.decimalsOf(share))
  const change = Show.points(accuracy.value, Show.decimalsBeside(accuracy.value ?? 0, accuracy.limit))
  const lost = (labelLoss.fallen ?? []).filter((fall) => fall.lost)
  return [
    (accuracy.holds ? say.accuracyHolds : say.accuracyFalls)(change, limit(accuracy.limit)),
    ...(lost.length === 0 ? [say.noLabelLost] : []),
    ...lost.map(({ label, base, own }) => say.labelLost(label, Show.fraction(base), Show.fraction(own))),
  ]
}

/** What `study compare` prints, in the later report's language. */
export const changeText = (change: Change, before: Compared, after: Compared): string => {
  const words = wordsFor(after.setup)
  const { compare: say, column } = words
  const { language } = after.setup
  const described = (letter: string, { source, setup, arm }: Compared): string =>
    words.labelled(
      letter,
      [source, wordsFor({ ...setup, language }).arm(arm.name), ...(setup.run ? [setup.run.date] : [])].join(" · "),
    )
  const rows = (title: string, ids: ReadonlyArray<string>): string =>
    words.labelled(title, ids.length > 0 ? `${Show.whole(ids.length)} (${words.firstFew(ids)})` : "0")
  const { own, base, value, interval } = change.accuracy
  const unpaired = (
    ["onlyBefore", "onlyAfter", "unansweredBefore", "unansweredAfter", "goldChanged", "relabelled"] as const
  ).filter((kind) => change[kind].length > 0)
  return paragraphs([
    headed(say.standing[standingOf(change)], findings(change, words)),
    [described("A", before), described("B", after), ...unpaired.map((kind) => rows(say[kind], change[kind]))],
    change.n === 0
      ? []
      : headed(say.paired(Show.whole(change.n)), [
          words.labelled(
            column.accuracy,
            `${Show.percent(base?.value)} → ${Show.percent(own?.value)}, ${Show.points(value)} (${Show.pointsRange(interval)})`,
          ),
          rows(column.fixed, change.fixed),
          rows(column.broken, change.broken),
          ...amountLines(column.costPerThousand, change.costPerThousand, Show.dollars, words),
          ...amountLines(say.meanTime, change.ms, Show.milliseconds, words),
        ]),
    movedLabelLines(change, words),
  ])
}
