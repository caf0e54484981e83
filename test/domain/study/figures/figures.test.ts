import { describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { syntheticStudy } from "../../../../bench/support/syntheticStudy.js"
import { defaultGates } from "../../../../src/domain/study/record/Setup.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { record, right, said, times, wrong } from "../../../support/records.js"

const figures = (...given: Parameters<typeof record>) => makeReport(record(...given)).arms["candidate/V0"]

describe("an arm's figures", () => {
  it("count 0.9 as high and 0.5 as not low", () => {
    expect(
      figures([
        times(3, { V0: right(0.9) }),
        times(1, { V0: wrong(0.9) }),
        times(1, { V0: wrong(0.89) }),
        times(1, { V0: wrong(0.5) }),
        times(2, { V0: wrong(0.49) }),
        times(2, { V0: right(0.1) }),
      ]),
    ).toMatchObject({
      n: 10,
      accuracy: { intent: 0.5 },
      high_confidence_error: 1 / 4,
      high_confidence_error_of_all: 1 / 10,
      low_confidence_coverage: 4 / 10,
      low_confidence_recall: 2 / 5,
      self_consistency: null,
    })
  })

  it("close the calibration bins on the right, and put 0 in the first", () => {
    const edges = [0, 0.1, 0.3, 0.31, 0.7, 1]
    const { calibration, ece } = figures(edges.map((confidence) => times(1, { V0: right(confidence) })))
    expect(calibration.map(({ to, accuracy }) => `${to}: ${accuracy.of}`)).toEqual(
      "0.1: 2|0.3: 1|0.4: 1|0.7: 1|1: 1".split("|"),
    )
    expect(ece).toBeCloseTo(1 - 2.41 / 6, 12)
  })

  it("are of the first repeat, but for self-consistency", () => {
    const rows = [times(3, { V0: [right(), right(), right()] }), times(1, { V0: [right(), right(), wrong()] })]
    expect(figures(rows)).toMatchObject({ accuracy: { intent: 1 }, self_consistency: 0.75 })
  })

  it("are null, not zero, for an arm that gives no confidence", () => {
    expect(figures([times(3, { V0: wrong(null) })])).toMatchObject({
      high_confidence_error: null,
      high_confidence_error_of_all: null,
      low_confidence_coverage: null,
      low_confidence_recall: null,
      ece: null,
      theta_curve: [],
      advice: null,
    })
  })

  it("time a row without gold and don't score it; score a refusal as wrong and a failure not at all", () => {
    const report = makeReport(
      record([
        times(1, { V0: right() }),
        times(1, { V0: said("b", 1, { ms: 300, input_tokens: null }) }, { gold: {} }),
        times(1, { V0: { status: "refused" } }),
        times(1, { V0: { status: "failed" } }),
      ]),
    )
    expect(report.arms["candidate/V0"]).toMatchObject({
      n: 2,
      accuracy: { intent: 0.5 },
      median_ms: 200,
      mean_input_tokens: 1000,
    })
    expect(report.meta.refused_turn_ids).toEqual(["t2"])
    expect(report.meta.usage["candidate/V0"]).toMatchObject({ answered: 2, failed: 1, refused: 1, cost_usd: 0.001 })
  })

  it.each([
    ["intent", 0],
    ["any", 1 / 3],
  ] as const)("count as wrong what `wrong: %s` says", (rule, error) => {
    const V0 = said("a", 1, {
      answers: { intent: { label: "a", confidence: 1 }, dated: { label: true, confidence: null } },
    })
    const rows = [{ dated: true }, { dated: false }, {}].map((gold) =>
      times(1, { V0 }, { gold: { intent: "a", ...gold } }),
    )
    const questions = [
      { name: "intent", labels: ["a", "b"] },
      { name: "dated", labels: [true, false] },
    ] as const
    expect(figures(rows, { questions, gates: { ...defaultGates, wrong: rule } })).toMatchObject({
      accuracy: { intent: 1, dated: 0.5 },
      high_confidence_error: error,
    })
  })

  it("are given by stratum, source of gold and previous turn, watched errors included", () => {
    const arm = figures(
      [
        times(3, { V0: right() }, { stratum: "__proto__" }),
        times(2, { V0: wrong() }, { stratum: "constructor", gold_source: "carried", has_previous_turn: false }),
      ],
      { watch: [{ gold: "a", predicted: "b" }] },
    )
    expect(Object.entries(arm.by_stratum).map(([name, { n, watch }]) => [name, n, watch[0].count])).toEqual([
      ["__proto__", 3, 0],
      ["constructor", 2, 2],
    ])
    expect(arm.by_gold_source).toMatchObject({ human: { n: 3 }, carried: { accuracy: { intent: 0 } } })
    expect(arm.by_previous_turn).toMatchObject({ with: { n: 3 }, without: { n: 2 } })
    expect(arm.confusion).toEqual([
      { gold: "a", predicted: "a", count: 3 },
      { gold: "a", predicted: "b", count: 2 },
    ])
  })
})

describe("a pair of arms", () => {
  it("tells confident errors that were corrected from those that only lost confidence", () => {
    const { meta } = makeReport(
      record([
        times(4, { V0: wrong(), V1: right() }),
        times(3, { V0: wrong(), V1: wrong(0.6) }),
        times(2, { V0: wrong(), V1: wrong() }),
        times(1, { V0: right(), V1: wrong() }),
      ]),
    )
    expect(meta.comparisons).toMatchObject([
      {
        arm: "candidate/V1",
        base: "candidate/V0",
        fixed: 4,
        broken: 1,
        accuracy_difference: 0.3,
        confident_errors: { before: 9, after: 3, corrected: 4, lost_confidence: 3, added: 1 },
      },
    ])
  })

  it("is less sure of a gain that comes from one case", () => {
    const interval = (facts: object) =>
      makeReport(record([times(20, { V0: wrong(), V1: right() }, facts), times(80, { V0: right(), V1: right() })])).meta
        .comparisons[0].interval
    expect(interval({}).low).toBeGreaterThan(0.1)
    expect(interval({ case_id: "one" }).low).toBeLessThan(0)
  })
})

it("lists three rows of a class of error: the sketched, then the most confident", () => {
  const { meta } = makeReport(
    record([
      [0.2, 0.99, 0.3, 0.8].flatMap((confidence) => times(1, { V0: wrong(confidence) })),
      times(1, { V0: wrong(0.1) }, { sketch: "changes the subject" }),
    ]),
  )
  expect(meta.errors).toMatchObject([
    { count: 5, examples: [{ turn_id: "t4", sketch: "changes the subject" }, { turn_id: "t1" }, { turn_id: "t3" }] },
  ])
})

const study = syntheticStudy({ rows: 150, labels: ["a", "b", "c"], spread: 2 })
const inOrder = JSON.stringify(makeReport(study))

it.prop(
  "the order of the rows changes nothing",
  [FastCheck.shuffledSubarray([...study.rows], { minLength: study.rows.length })],
  ([rows]) => {
    expect(JSON.stringify(makeReport({ ...study, rows }))).toBe(inOrder)
  },
  { fastCheck: { numRuns: 5 } },
)
