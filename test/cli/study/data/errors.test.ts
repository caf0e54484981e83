import { statSync } from "node:fs"
import { readSheet } from "read-excel-file/node"
import { expect, it } from "vitest"
import { xlsxFile } from "../../../../src/domain/study/sheet/xlsxFile.js"
import { sandbox } from "../../../support/sandbox.js"

const topics = { card: "my card has not arrived", refund: "send my money back", pin: "unblock the pin code" }
const lines = Array.from({ length: 90 }, (_, at) => {
  const [label, text] = Object.entries(topics)[at % 3]
  // Row 31 has the wrong gold, and the log is wrong on row 5.
  return `${text} ${at},${at === 30 ? "pin" : label},${at === 4 ? "pin" : label}`
})
const csv = (rows: ReadonlyArray<string>) => `\ufeffText,Queue,Logged\r\n${rows.join("\r\n")}\r\n`

it("goes from a team's CSV to the errors, and brings a correction back without touching the CSV", async () => {
  const box = sandbox()
  const turnout = (line: string) => box.turnout(line.split(" "))
  const run = async () => {
    expect(await turnout("study run triage/study.yaml")).toMatchObject({ code: 0 })
    return JSON.parse(box.read("triage/report/report.json"))
  }
  box.write("tickets.csv", csv(lines))
  expect(await turnout("study init triage --from tickets.csv --incumbent logged")).toMatchObject({ code: 0 })
  await run()

  await turnout("data export triage/study.yaml --errors triage/report/report.json --out errors.xlsx")
  expect(statSync(box.path("errors.xlsx")).mode & 0o777).toBe(0o600)
  const [header, ...rows] = await readSheet(box.path("errors.xlsx"))
  expect(rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])))).toMatchObject([
    { user_message: `${topics.card} 30`, queue: "pin", "gold in doubt": "yes", "candidate/V0 said": "card" },
    { user_message: `${topics.refund} 4`, queue: "refund", "gold in doubt": null, "incumbent/V0 said": "pin" },
  ])

  const corrected = rows
    .with(0, rows[0].with(header.indexOf("queue"), "card"))
    .map((row) => row.map((cell) => cell ?? ""))
  box.write(
    "errors.xlsx",
    xlsxFile({ columns: header.map((name) => ({ name, width: 9, choices: [] })), rows: corrected }),
  )
  const merge = "data merge triage/study.yaml errors.xlsx --overwrite"
  const moved = csv([`${topics.card} yet,refund,card`, ...lines])
  box.write("tickets.csv", moved)
  expect(await turnout(merge)).toMatchObject({ code: 1, stderr: expect.stringContaining("has moved") })
  box.write("tickets.csv", csv(lines))
  expect((await turnout(merge)).stdout).toContain("Merged 1 turn")
  expect(box.read("tickets.csv")).toBe(csv(lines))

  expect((await turnout("study export triage/study.yaml")).stderr).toContain("or a label in triage/saved-labels.jsonl")

  box.write("renamed.csv", csv(lines.map((line) => line.replaceAll(",pin", ",code"))))
  await turnout("study init renamed --from renamed.csv --incumbent logged")
  expect(await turnout("data export renamed/study.yaml --errors triage/report --out stale.xlsx")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("has the label pin, which renamed/study.yaml no longer has"),
  })

  box.write("tickets.csv", moved)
  const report = await run()
  expect(report.rows.filter((row) => row.gold_corrected)).toMatchObject([
    { turn_id: expect.stringMatching(/^row-32-/), gold: { queue: "card" } },
  ])
  expect(report.meta.deviations.join()).toMatch(/corrected/)
}, 120_000)
