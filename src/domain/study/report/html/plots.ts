import type { Proportion } from "../../../base/statistics/Proportion.js"
import * as Show from "../../../base/text/numbers.js"
import type { ThetaPoint } from "../../figures/confidence.js"
import { gatedError } from "../../figures/Figures.js"
import { limitOrDefault } from "../../record/Setup.js"
import { armName, type Variant } from "../../Variant.js"
import type { Report } from "../Report.js"
import { gatedNamedArm, type NamedArm, namedArms, note } from "../sections/Section.js"
import { hasVariants, type Words } from "../words/Words.js"
import { block, folded } from "./blocks.js"
import { type Axis, chart, type Series } from "./chart.js"
import { type Content, html } from "./markup.js"
import { scaleOver, unitScale } from "./scale.js"
import { type Limit, stripPlot } from "./strips.js"

const tones: Record<Variant, string> = {
  V0: "amber",
  V1: "teal",
  "V2-chained": "blue",
  "V2-gold": "violet",
  "V2-told": "pink",
}

/** An arm has one colour throughout: its variant's, or grey for the incumbent. */
const toneOf = ({ key }: NamedArm, { meta }: Report): string => {
  const arm = meta.setup.arms.find((each) => armName(each) === key)
  return `${arm?.role} ${arm && tones[arm.variant]}${key === meta.gated_arm ? " gated" : ""}`
}

const limitAt = (bound: Limit["bound"], limit: number | "off"): Limit | undefined =>
  limit === "off" ? undefined : { bound, limit }

export const sideBySide = (report: Report, words: Words): Content => {
  const { setup } = report.meta
  const question = setup.questions[0].name
  const plot = (title: string, share: (arm: NamedArm) => Proportion | null, limit: Limit | undefined): Content =>
    stripPlot({
      title,
      rows: namedArms(report, words).flatMap((arm) => {
        const point = share(arm)
        return point ? { name: arm.name, tone: toneOf(arm, report), point, text: Show.percent(point.value) } : []
      }),
      limit,
      fromZero: limit?.bound === "at-most",
      tick: Show.setPercent,
    })
  const incumbent = report.arms["incumbent/V0"]?.accuracy[question] ?? null
  const { accuracy_margin: margin, high_confidence_error: error, low_confidence_recall: recall } = setup.gates
  const plots = [
    plot(
      words.labelled(words.column.accuracy, question),
      (arm) => arm.intervals.accuracy[question] ?? null,
      limitAt("at-least", incumbent === null || margin === "off" ? "off" : Math.max(0, incumbent - margin)),
    ),
    plot(words.column.high_confidence_error, (arm) => gatedError(arm.intervals, setup), limitAt("at-most", error)),
    plot(words.column.low_confidence_recall, (arm) => arm.intervals.low_confidence_recall, limitAt("at-least", recall)),
  ]
  const intro = hasVariants(setup) && block(note(words.note.sideBySide))
  return plots.some(Boolean) && folded(words.heading.sideBySide, [intro, plots])
}

/** A level or diagonal line to read the others against. */
const guide = (start: number, end: number): Series => ({
  tone: "guide",
  points: [
    [0, start],
    [1, end],
  ],
})

const shareAxis = (title: string): Axis => ({ title, scale: unitScale, tick: Show.setPercent })

const confidenceAxis = (title: string): Axis => ({ title, scale: scaleOver([0, 1], 5, 1), tick: String })

export const thetaPlots = (report: Report, words: Words): Content => {
  const { gates } = report.meta.setup
  const arms = namedArms(report, words).filter((arm) => arm.theta_curve.length > 0)
  if (arms.length === 0) return undefined
  const curves = (height: (point: ThetaPoint) => number): ReadonlyArray<Series> =>
    arms.map((arm) => ({
      tone: toneOf(arm, report),
      points: arm.theta_curve.filter(({ error }) => error !== null).map((point) => [point.theta, height(point)]),
    }))
  const errors = curves((point) => point.error?.value ?? 0)
  const heights = errors.flatMap(({ points }) => points.map(([, error]) => error))
  const limit = limitOrDefault(gates, "high_confidence_error")
  const x = confidenceAxis(words.column.theta)
  const errorAxis = {
    ...shareAxis(words.column.errorOfAccepted),
    scale: scaleOver([0, limit, ...heights], 5, 0.02),
  }
  const legend = arms.map((arm) => html`<li class="${toneOf(arm, report)}">${arm.name}</li>`)
  return folded(words.heading.theta, [
    block(note(words.note.theta)),
    html`<div class="pair">${[
      chart({ x, y: shareAxis(words.column.coverage), lines: curves(({ coverage }) => coverage) }),
      chart({ x, y: errorAxis, lines: [guide(limit, limit), ...errors] }),
    ]}</div>`,
    html`<ul class="legend">${legend}<li class="guide">${words.column.limit} ${Show.setPercent(limit)}</li></ul>`,
  ])
}

export const calibrationPlot = (report: Report, words: Words): Content => {
  const arm = gatedNamedArm(report, words)
  if (!arm?.calibration.length) return undefined
  const dots = arm.calibration.map(({ mean_confidence, accuracy }) => ({
    ...accuracy,
    x: mean_confidence,
    y: accuracy.value,
    tone: toneOf(arm, report),
    title: Show.withCounts(accuracy),
  }))
  const y = shareAxis(words.column.accuracy)
  return folded(words.heading.calibration, [
    block(
      note(
        words.sentences([words.note.calibration(arm.name), words.labelled(words.column.ece, Show.decimal(arm.ece, 4))]),
      ),
    ),
    chart({ x: confidenceAxis(words.column.confidence), y, lines: [guide(0, 1)], dots }),
  ])
}

export const latencyPlot = (report: Report, words: Words): Content => {
  const rows = namedArms(report, words).flatMap((arm) => {
    const { median_ms: median, p95_ms: high } = arm
    if (median === null || high === null) return []
    const point = { value: median, low: median, high }
    return { name: arm.name, tone: toneOf(arm, report), point, text: Show.milliseconds(median) }
  })
  const plot = stripPlot({ title: undefined, rows, limit: undefined, fromZero: true, tick: String })
  return plot && folded(words.heading.latency, [block(note(words.note.latency)), plot])
}
