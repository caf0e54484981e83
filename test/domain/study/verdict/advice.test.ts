import { describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { seeded } from "../../../../src/domain/base/statistics/random.js"
import { whole } from "../../../../src/domain/base/text/numbers.js"
import { defaultGates } from "../../../../src/domain/study/record/Setup.js"
import { page } from "../../../../src/domain/study/report/html/page.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { markdown } from "../../../../src/domain/study/report/markdown.js"
import { summary } from "../../../../src/domain/study/report/summary.js"
import { record, right, said, times, wrong } from "../../../support/records.js"

const report = (...given: Parameters<typeof record>) => makeReport(record(...given))

describe("after a fail", () => {
  const unflagged = (old) => times(100, { V0: wrong(0.7), old })

  it("advises a cascade that is as accurate as the incumbent", () => {
    expect(report([times(900, { V0: right(), old: right() }), unflagged(right())]).meta.advice.meanwhile).toBe(
      "cascade",
    )
  })

  it("advises none that is under the incumbent by more than the margin", () => {
    const rows = [
      times(2000, { V0: right(), old: right() }),
      times(30, { V0: wrong(), old: right() }),
      unflagged(right()),
    ]
    const meanwhile = (accuracy_margin: number) =>
      report(rows, { gates: { ...defaultGates, accuracy_margin } }).meta.advice.meanwhile
    expect([meanwhile(0.015), meanwhile(0.01)]).toEqual(["cascade", "cascade-is-worse"])
  })

  it("advises none where the incumbent does worse on the rest, and says which cut-off would flag enough errors", () => {
    const failed = report([
      times(800, { V0: right(), old: right() }),
      unflagged(wrong()),
      times(100, { V0: right(0.7), old: wrong() }),
    ])
    expect(failed.meta.advice.meanwhile).toBe("above-cutoff")
    expect(failed.reasons[1]).toMatch(/confidence.low at 0.75, which flags 20.0%/)
  })

  it("still gives a step where the cut-off accepts every turn", () => {
    const failed = report([times(2000, { V0: right(), old: right() }), times(9, { V0: wrong(), old: right() })])
    expect(failed.meta.advice).toMatchObject({ step: "hold-back", meanwhile: "accepts-all" })
    expect(summary(failed)).toMatch(/Mend what the missed gate shows.* gates\.low_confidence_recall: off/)
  })

  it("advises none that loses a label with confidence", () => {
    const lost = times(15, { V0: said("a", 0.95), old: said("b", null) }, { gold: { intent: "b" } })
    const failed = report([times(2000, { V0: right(), old: right() }), lost, unflagged(right())])
    expect(failed.meta.advice.meanwhile).toBe("cascade-is-worse")
    expect(summary(failed)).toContain("would lose b")
  })

  it.each([
    ["en", /Showing the previous turn.* helps.*Carrying .* hurts.*\(V1\) would pass/s],
    ["zh", /给出上一轮.*有帮助.*沿用.*有负面影响.*（V1）可以过门/s],
  ] as const)(
    "says that showing the previous turn helps, carrying hurts, and V1 would pass, in %s",
    (language, told) => {
      const all = (V0, V1, V2) => ({ V0, V1, "V2-chained": V2, "V2-gold": right(), old: V1 })
      const failed = report(
        [
          times(400, all(right(), right(), right())),
          times(60, all(wrong(), right(), right())),
          times(120, all(right(), right(), wrong())),
          times(20, all(wrong(0.2), wrong(0.2), wrong(0.2))),
        ],
        { language },
      )
      expect([failed.verdict, failed.meta.advice.passing_arms]).toEqual(["fail", ["candidate/V1"]])
      for (const write of [summary, markdown]) expect(write(failed)).toMatch(told)
    },
  )
})

const { constantFrom: oneOf } = FastCheck

const shapes = FastCheck.record({
  seed: FastCheck.nat(),
  language: oneOf("en", "zh"),
  rows: oneOf(60, 200, 500, 500),
  cases: oneOf(5, 40, 500, 500, 500),
  variants: oneOf(["V0"], ["V0"], ["V0"], ["V0", "V1"], ["V0", "V1", "V2-chained"]),
  repeats: oneOf(1, 1, 2),
  error: oneOf(0.02, 0.08, 0.08, 0.2),
  flagged: oneOf(0.3, 0.7, 0.97, 1),
  sureError: oneOf(0, 0, 0.3, 1),
  incumbentError: oneOf(null, 0, 0.1, 0.2, 0.2),
  lostLabel: oneOf(false, false, false, true),
  blanks: oneOf(0, 0, 0, 0.02),
  gates: FastCheck.record({
    denominator: oneOf("confident", "all"),
    accuracy_margin: oneOf(0.03, 0.03, 0, "off"),
    label_loss: oneOf(0.2, 0.2, "off"),
    low_confidence_recall: oneOf(0.6, 0.6, "off"),
  }),
})

const draw = ({ seed, cases, variants, repeats, error, flagged, sureError, incumbentError, ...shape }) => {
  const random = seeded(seed)
  const rows = Array.from({ length: shape.rows }, (_, index) => {
    const gold = index % 20 === 0 ? "b" : "a"
    const answer = (rate: number) => {
      if (random() >= rate) return said(gold, random() < 0.9 ? 0.95 : 0.7)
      return said("c", random() < shape.blanks ? null : random() < flagged ? 0.2 : random() < sureError ? 0.95 : 0.7)
    }
    const rate = shape.lostLabel && gold === "b" ? 1 : error
    const own = variants.map((variant) => [variant, Array.from({ length: repeats }, () => answer(rate))])
    const old = incumbentError === null ? {} : { old: answer(incumbentError) }
    return times(
      1,
      { ...Object.fromEntries(own), ...old },
      { gold: { intent: gold }, case_id: `c${Math.floor(random() * cases)}` },
    )
  })
  const alone = incumbentError === null && seed % 4 > 0 ? { accuracy_margin: "off", label_loss: "off" } : {}
  return record(rows, { language: shape.language, gates: { ...defaultGates, ...shape.gates, ...alone } })
}

/** What a reader would take from the text, in either language. */
const claims = {
  fullSwitch: /full switch|may replace|ready to use|全量切换|可以替换|可以投入使用/,
  notReady: /not ready|Don't (switch|give)|还不能|暂不要/,
  unsettled: /not settled|结论未稳/,
  doubt:
    /Too close to call|nothing is settled|would give another verdict|would settle|还分不清|不算稳定|结论会变为|才能分清/,
  provisional: /provisional|仅供参考/,
  cascade: /leave the rest to the incumbent|其余交给现行/,
  noCutoff: /has no safe cut-off|没有安全阈值/,
  moreCases: /Label more cases|请标注更多案件/,
  labelLost: /is lost:|丢失：/,
}

const rowsAskedFor = /(?<=About |label about |约需 |约需标注 )[\d,]+/g

it("finds no drawn report whose sentences disagree with its verdict or with each other", () => {
  const seen = new Set<string>()
  const property = FastCheck.property(shapes, (shape) => {
    const study = draw(shape)
    const drawn = makeReport(study)
    const { verdict, settled, meta, arms } = drawn
    const safe = arms[meta.gated_arm].advice
    const decided = verdict === "pass" || verdict === "fail"
    seen.add(meta.advice.step).add(meta.advice.meanwhile)

    for (const text of [summary(drawn), markdown(drawn), page(drawn).replaceAll("&#39;", "'")]) {
      const says = Object.fromEntries(Object.entries(claims).map(([claim, pattern]) => [claim, pattern.test(text)]))
      expect(text).not.toMatch(/NaN|undefined|Infinity|\[object/)
      expect(says).toMatchObject({
        fullSwitch: verdict === "pass" && settled,
        notReady: verdict === "fail",
        provisional: !decided,
        unsettled: verdict !== "blocked" && !settled,
        moreCases: verdict !== "blocked" && meta.doubt.cases < 20,
        ...(decided && { doubt: !settled }),
        ...(verdict === "pass" && { labelLost: false }),
        ...((says.fullSwitch || !decided) && { cascade: false, noCutoff: false }),
        ...(safe === null ? { cascade: false } : { noCutoff: false }),
      })
      const asked =
        settled || says.moreCases || meta.doubt.rows_to_settle === null ? [] : [whole(meta.doubt.rows_to_settle)]
      expect([...new Set(text.match(rowsAskedFor))]).toEqual(asked)
    }
    if (meta.doubt.rows_to_settle !== null) expect(meta.doubt.rows_to_settle).toBeGreaterThan(shape.rows)

    // The advice is held against the rows themselves, and not against the report's own figures.
    const answerOf = (row, arm: string) => row.arms[arm][0].answers.intent
    const isRight = (row, arm: string) => answerOf(row, arm).label === row.gold.intent
    const accepts = (row) => answerOf(row, meta.gated_arm).confidence >= safe.cutoff
    if (safe !== null) {
      const accepted = study.rows.filter(accepts)
      expect(accepted.filter((row) => !isRight(row, meta.gated_arm)).length / accepted.length).toBeLessThan(0.03)
    }
    if (claims.cascade.test(summary(drawn))) {
      const together = study.rows.filter((row) => isRight(row, accepts(row) ? meta.gated_arm : "incumbent/V0")).length
      const alone = study.rows.filter((row) => isRight(row, "incumbent/V0")).length
      expect(alone - together).toBeLessThanOrEqual(shape.rows * (shape.gates.accuracy_margin === 0 ? 0 : 0.03))
    }
    for (const arm of meta.advice.passing_arms) {
      const kept = study.setup.arms.filter(({ role, variant }) => role === "incumbent" || `${role}/${variant}` === arm)
      expect(makeReport({ ...study, setup: { ...study.setup, arms: kept } }).verdict).toBe("pass")
    }
  })
  FastCheck.assert(property, { seed: 1, numRuns: 120, endOnFailure: true })
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "unblock",
      "get-data",
      "switch",
      "confirm",
      "hold-back",
      "cascade",
      "above-cutoff",
      "no-safe-cutoff",
    ]),
  )
})
