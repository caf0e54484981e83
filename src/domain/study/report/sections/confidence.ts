import * as Show from "../../../base/text/numbers.js"
import type { ThetaPoint } from "../../figures/confidence.js"
import type { Report } from "../Report.js"
import type { Words } from "../words/Words.js"
import { gatedNamedArm, label, namedArms, note, number, type Section, table } from "./Section.js"

const shownThetas = new Set([0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99])

const thetaCell = (point: ThetaPoint | undefined): string =>
  `${Show.percent(point?.coverage)} / ${Show.percent(point?.error?.value)}`

export const thetaSection = (report: Report, words: Words): Section => {
  const arms = namedArms(report, words).filter((arm) => arm.theta_curve.length > 0)
  const curves = table(
    [...shownThetas],
    [
      label(words.column.theta, (theta) => Show.decimal(theta, 2)),
      ...arms.map((arm) =>
        number<number>(arm.name, (theta) => thetaCell(arm.theta_curve.find((point) => point.theta === theta))),
      ),
    ],
  )
  return {
    title: words.heading.theta,
    blocks: arms.length > 0 ? [note(words.sentences([words.note.theta, words.note.thetaCells])), curves] : [],
  }
}

export const calibrationSection = (report: Report, words: Words): Section => {
  const { column } = words
  const arm = gatedNamedArm(report, words)
  if (!arm?.calibration.length) return { title: words.heading.calibration, blocks: [] }
  const bins = table(arm.calibration, [
    label(column.confidence, ({ from, to }) => `${from.toFixed(1)}–${to.toFixed(1)}`),
    number(column.count, ({ accuracy }) => Show.whole(accuracy.of)),
    number(column.accuracy, ({ accuracy }) => Show.withRange(accuracy)),
  ])
  return { title: words.labelled(words.heading.calibration, arm.name), blocks: [bins] }
}
