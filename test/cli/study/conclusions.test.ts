/** Logged answers on which a study once drew the wrong conclusion, through the built command. */
import { expect, it } from "vitest"
import { sandbox } from "../../support/sandbox.js"

/** `count` rows of `gold,old,new,conf`. */
const rows = (count: number, cells: string) => Array<string>(count).fill(cells)

const flagged = rows(60, "billing,account,account,0.3")

const run = async (lines: ReadonlyArray<string>, { more = "", cases = lines.length } = {}) => {
  const box = sandbox()
  const table = lines.map(
    (cells, index) => `t${index},c${index % cases},${new Date(index * 60_000).toISOString()},message ${index},${cells}`,
  )
  box.write("turns.csv", `turn_id,case_id,created_at,user_message,intent,old,new,conf\n${table.join("\n")}\n`)
  box.write(
    "study.yaml",
    `data: turns.csv
variants: [V0]
questions: { intent: { type: choice, criteria: { billing: null, account: null, fraud: null } } }
candidate: { backend: column, column: new, answers: { confidence: conf } }
incumbent: { backend: column, column: old }
${more}`,
  )
  const { stdout } = await box.turnout(["study", "run", "study.yaml"])
  const report = JSON.parse(box.read("report/report.json"))
  return { ...report, stdout, arm: report.arms["candidate/V0"] }
}

const losingFraud = [...rows(15, "fraud,fraud,billing,0.3"), ...rows(1500, "billing,billing,billing,0.97"), ...flagged]

it("fails a candidate that loses a rare label, and names it", async () => {
  const { verdict, reasons, stdout } = await run(losingFraud)
  expect(verdict).toBe("fail")
  expect(reasons[0]).toMatch(/fraud.*0\/15.*15\/15/)
  expect(stdout).not.toContain("full switch")
})

it("takes YAML's off as it is typed", async () => {
  const { verdict, meta } = await run(losingFraud, { more: "gates:\n  label_loss: off\n" })
  expect([verdict, meta.setup.gates.label_loss]).toEqual(["pass", "off"])
})

it("counts wrong answers with a blank confidence as confident errors", async () => {
  const { verdict, arm } = await run([
    ...rows(30, "billing,account,account,"),
    ...rows(510, "billing,billing,billing,0.97"),
    ...flagged,
  ])
  expect([verdict, arm.intervals.high_confidence_error.count, arm.missing_confidence.wrong]).toEqual(["fail", 30, 30])
})

it("reads a column that runs to 100", async () => {
  const { verdict, arm } = await run([
    ...rows(30, "billing,account,account,95%"),
    ...rows(564, "billing,billing,billing,97"),
    ...rows(6, "billing,account,account,30"),
  ])
  expect([verdict, arm.intervals.high_confidence_error]).toMatchObject(["fail", { count: 30, of: 594 }])
})

it("gives no pass on one confident row", async () => {
  const { verdict } = await run([
    ...rows(1, "billing,billing,billing,0.97"),
    ...rows(539, "billing,billing,billing,0.7"),
    ...flagged,
  ])
  expect(verdict).toBe("insufficient-data")
})

it("settles nothing on two conversations, and asks for more of them", async () => {
  const { verdict, settled, stdout } = await run([...rows(540, "billing,billing,billing,0.97"), ...flagged], {
    cases: 2,
  })
  expect([verdict, settled]).toEqual(["pass", false])
  expect(stdout).toContain("Label more cases")
})

it("calls no cut-off safe that accepts answers of which a fifth are wrong", async () => {
  const sure = [...rows(6, "billing,billing,account,0.95"), ...rows(24, "billing,billing,billing,0.95")]
  const { arm } = await run([...sure, ...rows(510, "billing,billing,billing,0.3"), ...flagged], {
    more: "gates: { denominator: all }",
  })
  expect(arm.advice).toBeNull()
})

it.each(["", "on_refusal: count-wrong"])(
  "does not count a gap in the incumbent's log as its mistake: %s",
  async (more) => {
    const gaps = [...rows(2, "billing,,billing,0.97"), ...rows(1, "billing,timeout,billing,0.97")]
    const { arms, stdout } = await run([...gaps, ...rows(540, "billing,billing,billing,0.97"), ...flagged], { more })
    expect(arms["incumbent/V0"]).toMatchObject({ n: 600, accuracy: { intent: 0.9 } })
    expect(stdout).toMatch(/3 of the logged answers can't be used.*t0, t1, t2/)
  },
)
