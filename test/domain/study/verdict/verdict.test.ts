import { describe, expect, it } from "@effect/vitest"
import { defaultGates } from "../../../../src/domain/study/record/Setup.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { inCases, record, right, said, times, wrong } from "../../../support/records.js"

const report = (...given: Parameters<typeof record>) => makeReport(record(...given))

/** 200 rows with all three figures exactly on their limits: 3 of 100, 6 of 10, and 95% against 98%. */
const onTheLimits = ({ sureErrors = 3, flagged = 6, oldErrors = 4, scale = 1 } = {}, arm = "V0") => [
  times((100 - sureErrors) * scale, { [arm]: right(), old: right() }),
  times(sureErrors * scale, { [arm]: wrong(), old: right() }),
  times(flagged * scale, { [arm]: wrong(0.2), old: right() }),
  times((10 - sureErrors - flagged) * scale, { [arm]: wrong(0.7), old: right() }),
  times(oldErrors * scale, { [arm]: right(0.7), old: wrong() }),
  times((90 + sureErrors - oldErrors) * scale, { [arm]: right(0.7), old: right() }),
]

/** Rows that pass by a wide margin, a tenth of them wrong. */
const clear = (rows: number, facts = {}, arm = "V0") => [
  times(rows * 0.9, { [arm]: right(), old: right() }, facts),
  times(rows * 0.1, { [arm]: wrong(0.2), old: wrong() }, facts),
]

const kinds = ({ meta }) => meta.obstacles.map(({ kind }) => kind)

describe("pass and fail", () => {
  it("passes with every figure exactly on its limit", () => {
    const { verdict, meta } = report(onTheLimits())
    expect(meta.gates.map(({ value }) => value)).toEqual([0.03, 0.6, -0.03, -0.03])
    expect(verdict).toBe("pass")
  })

  it.each([
    [{ sureErrors: 4 }, "High-confidence error: 4.0% (4/100), but it must be at most 3%."],
    [{ flagged: 5 }, "Low-confidence recall: 50.0% (5/10), but it must be at least 60%."],
    [{ oldErrors: 3 }, "Accuracy against the incumbent: −3.5 pp (95.0% vs 98.5%), but it must be at least −3 pp."],
  ])("fails one row past a limit: %o", (change, reason) => {
    const { verdict, reasons, meta } = report(onTheLimits(change))
    expect([verdict, reasons[0]]).toEqual(["fail", reason])
    expect(meta.gates.filter(({ holds }) => !holds)).toHaveLength(1)
  })

  it("holds the margin at every accuracy, though 0.9 − 0.93 is not −0.03 in binary", () => {
    for (let old = 33; old <= 100; old++) {
      const rows = [
        times(old - 3, { V0: right(), old: right() }),
        times(3, { V0: wrong(0.1), old: right() }),
        times(100 - old, { V0: wrong(0.1), old: wrong() }),
      ]
      expect(report(rows).verdict).toBe("pass")
    }
  })

  it("divides by all rows when told to, and says so", () => {
    const { verdict, reasons } = report(onTheLimits({ sureErrors: 4 }), {
      gates: { ...defaultGates, denominator: "all" },
    })
    expect(verdict).toBe("pass")
    expect(reasons.join(" ")).toMatch(/denominator: all.*wrong: intent.*4\.0% \(4\/100\).*2\.0% \(4\/200\)/)
  })

  it("shows a figure that is barely past its limit as past it", () => {
    const rows = [times(967, { V0: right(), old: right() }), times(30, { V0: wrong(), old: wrong() })]
    expect(report(rows).reasons.join(" ")).toContain("3.01% (30/997)")
  })
})

describe("with V2", () => {
  const all = (V0, V2) => ({ V0, "V2-chained": V2, "V2-gold": right(), old: V0 })
  const base = [times(200, all(right(), right()), { stratum: "x" }), times(20, all(wrong(0.1), wrong(0.1)))]
  const strata = { column: "layer", focus: "x" }

  it("fails where its confident errors only equal V0's", () => {
    expect(report([...base, times(1, all(wrong(), wrong()))]).verdict).toBe("fail")
  })

  it.each([
    ["x", strata, "pass"],
    ["y", strata, "fail"],
    ["y", null, "pass"],
  ])("counts an error corrected in stratum %s, with strata %o: %s", (stratum, strata, verdict) => {
    expect(report([...base, times(1, all(wrong(), right()), { stratum })], { strata }).verdict).toBe(verdict)
  })

  it("shows a figure that is barely below V0's as below it", () => {
    const rows = [...base, times(9, all(wrong(), wrong())), times(1, all(right(0.7), right()))]
    expect(report(rows).reasons.join()).toContain("V2 against V0: −0.02 pp")
  })

  it("is blocked where the focus stratum has no rows", () => {
    expect(kinds(report(base, { strata: { column: "layer", focus: "z" } }))).toEqual(["no-figure"])
  })

  it.each([
    [["V2-chained", "V0", "V2-told"], "candidate/V2-chained"],
    [["V0", "V1", "V2-gold"], "candidate/V1"],
    [["V1", "V0"], "candidate/V0"],
    [["V2-gold"], null],
  ])("gates, of %o, %s", (variants, gated) => {
    const answers = Object.fromEntries(variants.map((variant) => [variant, right()]))
    expect(report([times(1, answers)]).meta.gated_arm).toBe(gated)
  })
})

describe("blocked", () => {
  const old = right()
  it.each([
    ["unanswered", [...clear(100), times(1, { V0: { status: "failed" }, old })]],
    ["unanswered", [...clear(100), times(1, { V0: right() }, { gold: {} })]],
    ["unanswered", [...clear(100), times(1, { V0: said("a", 1, { answers: {} }), old })]],
    ["unanswered", [...clear(100), times(1, { V0: { status: "waiting" } }, { source: "anchor" })]],
    ["other-model", [...clear(100), times(1, { V0: said("a", 1, { model: "m2" }), old })]],
    ["no-incumbent", [times(90, { V0: right() }), times(10, { V0: wrong(0.1) })]],
    ["no-confidence", [times(90, { V0: said("a", null), old }), times(10, { V0: said("b", null), old })]],
    ["no-figure", [times(100, { V0: right(), old })]],
    ["no-figure", [times(90, { V0: right(0.89), old }), times(10, { V0: wrong(0.1), old })]],
  ])("by %s (%#)", (kind, rows) => {
    const blocked = report(rows)
    expect([blocked.verdict, blocked.settled, kinds(blocked)]).toEqual(["blocked", false, [kind]])
  })

  it("says why calls failed, and not what follows from that", () => {
    const blocked = report([times(3, { V0: { status: "failed", reason: "timed out" }, old })])
    expect(kinds(blocked)).toEqual(["unanswered"])
    expect(blocked.reasons[0]).toContain("3 failed, 0 waiting (such as: timed out)")
  })

  it("is not by a blank in a logged column on a row without gold", () => {
    const rows = [...clear(100), times(1, { V0: right(), old: { status: "failed" } }, { gold: {} })]
    expect(report(rows, {}, { backend: "column" }).verdict).toBe("pass")
  })

  it("by a question with gold that is never answered, where any wrong answer counts", () => {
    const questions = ["intent", "asked", "unlabelled"].map((name) => ({ name, labels: ["a", "b"] }))
    const rows = clear(200, { gold: { intent: "a", asked: "a" } })
    expect(report(rows, { questions }).verdict).toBe("pass")
    expect(report(rows, { questions, gates: { ...defaultGates, wrong: "any" } })).toMatchObject({
      verdict: "blocked",
      meta: { obstacles: [{ kind: "unjudged", question: "asked" }] },
    })
  })

  it("comes before too few rows, and says why a run stopped", () => {
    const { verdict, reasons } = report(clear(10), { stopped: "interrupted" })
    expect([verdict, reasons[0]]).toEqual(["blocked", "The run stopped early: interrupted"])
  })
})

describe("insufficient-data", () => {
  const first = { has_previous_turn: false }

  it("needs 100 scored rows with a previous turn", () => {
    const rows = (more: number) => [
      ...clear(90, {}, "V1"),
      ...clear(50, first, "V1"),
      ...clear(50, { gold: {} }, "V1"),
      times(more, { V1: right(), old: right() }),
    ]
    expect(report(rows(9)).verdict).toBe("insufficient-data")
    expect(report(rows(10)).verdict).toBe("pass")
  })

  it("needs any 100 rows in a V0-only study", () => {
    expect(report(clear(100, first)).verdict).toBe("pass")
    expect(kinds(report([...clear(90, first), times(9, { V0: right(), old: right() })]))).toEqual(["few-rows"])
  })

  it("takes no gold from a model", () => {
    const rows = [...clear(200), times(1, { V0: right(), old: right() }, { gold_source: "Model" })]
    expect(kinds(report(rows))).toEqual(["model-gold"])
  })

  it.each(["llm", "gpt-4", "Claude", "AI", "模型", "labelled_by_model"])("takes %s for a model", (gold_source) => {
    expect(kinds(report(clear(200, { gold_source })))).toEqual(["model-gold"])
  })

  it.each(["carried", "Aisha", "email", "人工"])("does not take %s for a model", (gold_source) => {
    expect(report(clear(200, { gold_source })).verdict).toBe("pass")
  })

  it("lets a simulated anchor pass, and lists it as a deviation", () => {
    const { verdict, meta } = report([...clear(200), ...clear(50, { source: "anchor", gold_source: "model" })])
    expect(verdict).toBe("pass")
    expect(meta.deviations).toContainEqual(expect.stringContaining("gold of 50 of the anchor's rows"))
  })

  const anchored = (correct: number, stratum: string | null) => [
    ...clear(100, { stratum: "x" }),
    times(correct, { V0: right() }, { source: "anchor", stratum }),
    times(100 - correct, { V0: wrong() }, { source: "anchor", stratum }),
  ]

  it.each(["x", null])("allows an anchor exactly 10 points away, in stratum %s", (stratum) => {
    expect(report(anchored(80, stratum))).toMatchObject({ verdict: "pass", arms: { "candidate/V0": { n: 100 } } })
    expect(kinds(report(anchored(79, stratum)))).toEqual(["anchor-gap"])
  })

  it("lists as a deviation, and warns of, an anchor over 1 point from its stated accuracy", () => {
    const warnings = (correct: number) => report(anchored(correct, "x"), { anchor: { accuracy: 0.93 } }).meta.warnings
    expect([91, 92, 94, 95].map((correct) => warnings(correct).length)).toEqual([1, 0, 0, 1])
    const { meta } = report(anchored(91, "x"), { anchor: { accuracy: 0.93 } })
    expect(meta.deviations).toContain(meta.warnings[0])
  })
})

describe("settled", () => {
  it("is true of a clear pass", () => {
    expect(report(clear(300))).toMatchObject({ verdict: "pass", settled: true })
  })

  it("is false where an interval straddles its limit, and the rows that it names do settle it", () => {
    const near = { sureErrors: 1, flagged: 8, oldErrors: 9 }
    const { settled, reasons, meta } = report(onTheLimits(near))
    expect(settled).toBe(false)
    expect(reasons.join(" ")).toContain(`About ${meta.doubt.rows_to_settle} scored rows would settle that`)
    const scale = meta.doubt.rows_to_settle / 200
    expect(report(onTheLimits({ ...near, scale: Math.ceil(scale) })).settled).toBe(true)
    expect(report(onTheLimits({ ...near, scale: Math.floor(scale * 0.8) })).settled).toBe(false)
  })

  it("never asks for fewer rows than a verdict needs", () => {
    const rows = [times(6, { V0: wrong(), old: wrong() }), times(19, { V0: wrong(0.2), old: wrong() })]
    expect(report(rows).meta.doubt.rows_to_settle).toBe(100)
  })

  it("names no number of rows for a figure on its limit", () => {
    expect(report(onTheLimits())).toMatchObject({ settled: false, meta: { doubt: { rows_to_settle: null } } })
  })

  it("is true of a fail with one clear miss, however close another gate is", () => {
    const { verdict, settled, meta } = report(onTheLimits({ oldErrors: 4, flagged: 0 }))
    expect([verdict, settled, meta.doubt.open_gates, meta.doubt.rows_to_settle]).toEqual(["fail", true, [], null])
  })

  it("counts only the missed gates of a fail that is not settled", () => {
    const { verdict, meta } = report(onTheLimits({ flagged: 5 }))
    expect([verdict, meta.doubt.open_gates]).toEqual(["fail", ["low_confidence_recall"]])
    expect(report(onTheLimits({ flagged: 5, scale: Math.ceil(meta.doubt.rows_to_settle / 200) })).settled).toBe(true)
  })

  it("is false under 20 cases even of the worst fail, which asks for cases and not rows", () => {
    const inSo = (cases: number) => report(inCases(cases, [times(600, { V0: wrong(), old: right() })]))
    expect(inSo(19)).toMatchObject({ verdict: "fail", settled: false, meta: { doubt: { rows_to_settle: null } } })
    expect(inSo(20)).toMatchObject({ verdict: "fail", settled: true })
  })

  it("is false where the same errors bunch in a few cases", () => {
    const withErrorsIn = (caseOf: (index: number) => number) => {
      const errors = times(30, { V0: wrong(), old: wrong() }).map((row, index) => ({
        ...row,
        case_id: `c${caseOf(index)}`,
      }))
      return report([...inCases(600, clear(3000)), errors])
    }
    expect(withErrorsIn((index) => index)).toMatchObject({ verdict: "pass", settled: true })
    expect(withErrorsIn(() => 0)).toMatchObject({ verdict: "pass", settled: false })
  })

  it("is false where another repeat would fail", () => {
    const { verdict, settled, meta } = report([
      times(270, { V0: [right(), right()], old: right() }),
      times(30, { V0: [wrong(0.2), wrong()], old: wrong() }),
    ])
    expect([verdict, settled, meta.doubt.verdict_by_repeat]).toEqual(["pass", false, ["pass", "fail"]])
  })
})

describe("a gate that is off", () => {
  const gates = (changes: object) => ({ gates: { ...defaultGates, ...changes } })

  it("is left out of the verdict and listed as a deviation", () => {
    const { verdict, meta } = report(onTheLimits({ flagged: 5 }), gates({ low_confidence_recall: "off" }))
    expect([verdict, meta.gates.length]).toEqual(["pass", 3])
    expect(meta.deviations[0]).toContain("gates.low_confidence_recall: off")
  })

  it.each([
    ["no incumbent", [times(270, { V0: right() }), times(30, { V0: wrong(0.1) })]],
    ["no error", [times(300, { V0: right(), old: right() })]],
    ["no confidence", [times(300, { V0: right(null), old: right() })]],
    ["no V0 beside V2", clear(300, {}, "V2-chained")],
  ])("is what the reason names with %s, and then the other gates decide", (_, rows) => {
    const blocked = report(rows)
    const named = [...blocked.reasons.join().matchAll(/gates\.(\w+): off/g)].map(([, name]) => [name, "off"])
    expect(blocked.verdict).toBe("blocked")
    expect(report(rows, gates(Object.fromEntries(named)))).toMatchObject({ verdict: "pass", settled: true })
  })

  it("can't be every gate", () => {
    const none = {
      high_confidence_error: "off",
      low_confidence_recall: "off",
      accuracy_margin: "off",
      label_loss: "off",
    }
    expect(kinds(report(clear(300), gates(none)))).toEqual(["no-gates"])
  })
})

describe("the label gate", () => {
  const labelled = (label: string, broken: number, kept: number, facts = {}) => [
    times(broken, { V0: said("a", 0.2), old: said(label, null) }, { gold: { intent: label }, ...facts }),
    times(kept, { V0: said(label, 0.95), old: said(label, null) }, { gold: { intent: label }, ...facts }),
  ]
  const gateOf = (rows) => report([...clear(2000), ...rows]).meta.gates.find(({ name }) => name === "label_loss")

  it.each([
    { what: "all of 10 rows", rows: labelled("x", 10, 0), holds: false },
    { what: "all of 9 rows", rows: labelled("x", 9, 0), holds: true },
    { what: "exactly a fifth", rows: labelled("x", 20, 80), holds: true },
    { what: "just over a fifth", rows: labelled("x", 21, 79), holds: false },
    { what: "5 rows, a chance of 1 in 32 among two labels", rows: labelled("x", 5, 10), holds: true },
    { what: "6 rows, a chance of 1 in 64", rows: labelled("x", 6, 10), holds: false },
    { what: "15 rows of one case", rows: labelled("x", 15, 0, { case_id: "one" }), holds: true },
    {
      what: "6 rows, among five labels",
      rows: [...labelled("x", 6, 10), ...["p", "q", "r"].flatMap((label) => labelled(label, 0, 10))],
      holds: true,
    },
  ])("on the loss of $what, holds: $holds", ({ rows, holds }) => {
    expect(gateOf(rows).holds).toBe(holds)
  })

  it("leaves a pass unsettled where a fall past the limit may be chance, and names the label", () => {
    const { verdict, settled, reasons, meta } = report([
      ...clear(2000),
      ...labelled("fraud", 15, 0, { case_id: "one" }),
    ])
    expect([verdict, settled, meta.doubt.open_gates]).toEqual(["pass", false, ["label_loss"]])
    expect(reasons.join()).toMatch(/fraud .* 15\/15 right to 0\/15/)
  })

  it("holds where every label is too rare, and says that it could not judge", () => {
    const rows = Array.from({ length: 40 }, (_, index) => labelled(`x${index}`, Number(index === 0), 5)).flat()
    const { verdict, meta } = report(rows)
    expect(verdict).toBe("pass")
    expect(meta.deviations[0]).toContain("can't judge: 40")
  })
})

describe("confidence", () => {
  it("counts a missing one against a wrong answer, and not for a right one", () => {
    const { arms } = report([
      ...clear(100),
      times(5, { V0: wrong(null), old: right() }),
      times(50, { V0: right(null), old: right() }),
    ])
    expect(arms["candidate/V0"]).toMatchObject({
      high_confidence_error: 5 / 95,
      low_confidence_recall: 10 / 15,
      missing_confidence: { rows: 55, wrong: 5 },
    })
  })

  it.each(["confident", "all"] as const)(
    "needs 30 confident rows for a pass, but none for a fail, of %s rows",
    (denominator) => {
      const verdict = (sure: number, error: number) =>
        report(
          [
            times(sure, { V0: right(), old: right() }),
            times(200, { V0: right(0.7), old: right() }),
            times(9, { V0: wrong(error), old: wrong() }),
          ],
          { gates: { ...defaultGates, denominator } },
        ).verdict
      expect([verdict(29, 0.2), verdict(30, 0.2), verdict(29, 0.7)]).toEqual(["insufficient-data", "pass", "fail"])
    },
  )
})

describe.each(["failed", "refused"] as const)("a logged answer that can't be used, recorded as %s", (status) => {
  const logged = (rows) => report(rows, {}, { backend: "column" })

  it("is counted and named, and is no mistake of the incumbent's", () => {
    const { verdict, arms, meta } = logged([times(2, { V0: right(), old: { status } }), ...clear(300)])
    expect([verdict, arms["incumbent/V0"].accuracy.intent]).toEqual(["pass", 0.9])
    expect(meta.unusable_turn_ids["incumbent/V0"]).toEqual(["t0", "t1"])
    expect(meta.deviations.join()).toMatch(/Incumbent: 2 .*t0, t1/)
  })

  it("withholds a pass that it could overturn", () => {
    const hidden = times(15, { V0: said("a", 0.2), old: { status } }, { gold: { intent: "b" } })
    expect(kinds(logged([...clear(2000), hidden]))).toEqual(["gaps-in-log"])
  })

  it("never just drops out of the candidate's figures", () => {
    const { verdict, arms } = logged([...clear(300), times(100, { V0: { status }, old: right() })])
    expect([verdict, arms["candidate/V0"].n]).toEqual(status === "failed" ? ["blocked", 300] : ["fail", 400])
  })
})

describe("a blocked study's reason", () => {
  it.each([
    [right(), /no scored row is wrong\. More rows.* set gates\.low_confidence_recall: off in/],
    [said("a", null), /gave no confidence.* gates\.high_confidence_error: off and gates\.low_confidence_recall: off/],
  ])("has the one cause, and the way on (%#)", (V0, reason) => {
    expect(report([times(100, { V0, old: right() })]).reasons[0]).toMatch(reason)
  })

  it("tells once why the run stopped", () => {
    const rows = [times(3, { V0: { status: "failed", reason: "wrong key" }, old: { status: "waiting" } })]
    const { reasons } = report(rows, { stopped: "candidate: wrong key" })
    expect(reasons.filter((reason) => reason.includes("wrong key"))).toHaveLength(1)
    expect(reasons[1]).toContain("Candidate, Incumbent: 3 failed, 3 waiting.")
  })
})
