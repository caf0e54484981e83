import { readdirSync, readFileSync } from "node:fs"
import { gunzipSync } from "node:zlib"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { record, right, times, wrong } from "../../support/records.js"
import { writeReport } from "../../support/reports.js"
import { sandbox } from "../../support/sandbox.js"

const box = sandbox()
const rows = [times(270, { V0: right(), old: right() }), times(30, { V0: wrong(0.2), old: wrong() })]
await Effect.runPromise(writeReport(record(rows), box.path("first")))

it("writes the same three reports from report.json alone", async () => {
  const { code, stdout } = await box.turnout(["study", "report", "first/report.json", "--out", "again"])
  expect([code, stdout.split("\n")[0]]).toEqual([0, "Verdict: pass"])
  for (const type of ["json", "md", "html"]) {
    expect(box.read(`again/report.${type}`)).toBe(box.read(`first/report.${type}`))
  }
})

it("takes the report's folder, and only prints without --out", async () => {
  const { stdout } = await box.turnout(["study", "report", "first"])
  expect(stdout).toContain("Verdict: pass")
  expect(stdout).not.toContain("Wrote")
})

it.each([
  ["first/report.md", "turnout: first/report.md: is not a study's report.json: it has no format\n"],
  ["gone.json", "turnout: can't read gone.json: no such file or folder\n"],
])("says in one line what is wrong with %s", async (file, stderr) => {
  expect(await box.turnout(["study", "report", file, "--out", "never"])).toEqual({ code: 1, stdout: "", stderr })
})

it("says where an edited file's verdict and count are not those of its rows", async () => {
  const report = JSON.parse(box.read("first/report.json"))
  box.write("edited.json", JSON.stringify({ ...report, verdict: "fail", rows: report.rows.slice(20) }))
  const { stderr } = await box.turnout(["study", "report", "edited.json"])
  expect(stderr).toMatch(/says fail, but its rows give pass.*has 300 rows, but holds 280/s)
  expect((await box.turnout(["study", "report", "first"])).stderr).toBe("")
})

it("opens a report from before the label gate whole, with that gate off", async () => {
  const stored = gunzipSync(readFileSync(new URL("../../fixtures/format1/report.json.gz", import.meta.url)))
  box.write("old.json", stored)
  const { code, stderr } = await box.turnout(["study", "report", "old.json", "--out", "opened"])
  const [old, opened] = [JSON.parse(stored.toString()), JSON.parse(box.read("opened/report.json"))]
  expect([code, stderr, opened.verdict, opened.meta.setup.gates.label_loss]).toEqual([0, "", "pass", "off"])
  expect(opened.arms["candidate/V0"].by_label.fraud.recall).toBe(0)
  expect(opened.rows).toEqual(old.rows)
  expect(opened.meta.errors).toEqual(old.meta.errors)
  expect(opened.meta.setup).toMatchObject(old.meta.setup)
  expect(opened.arms["candidate/V0"]).toMatchObject({ accuracy: old.arms["candidate/V0"].accuracy, n: 110 })
})

it("compares two reports, and under --check exits with 1 where the later is worse", async () => {
  const worse = [times(20, { V0: wrong(), old: right() }), times(250, { V0: right(), old: right() }), rows[1]]
  await Effect.runPromise(writeReport(record(worse), box.path("worse")))
  const compare = (...words: Array<string>) => box.turnout(["study", "compare", ...words])
  const [checked, shown, better] = await Promise.all([
    compare("first/report.json", "worse", "--check"),
    compare("first", "worse"),
    compare("worse", "first", "--check"),
  ])
  expect([checked.code, shown.code, better.code]).toEqual([1, 0, 0])
  expect(shown.stdout).toMatch(/B is worse.*90\.0% → 83\.3%.*Broken: 20 /s)
})

it("fails --check on a report that a blocked run left in place, until a later run replaces it", async () => {
  const check = () => box.turnout(["study", "compare", "first", "kept/report.json", "--check"])
  await Effect.runPromise(writeReport(record(rows), box.path("kept")))
  await Effect.runPromise(writeReport(record(rows, { stopped: "wrong key" }), box.path("kept/blocked")))
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining("blocked: see kept/blocked") })

  box.write("kept/blocked/notes.txt", "the user's own")
  await Effect.runPromise(writeReport(record(rows), box.path("kept")))
  expect(readdirSync(box.path("kept/blocked"))).toEqual(["notes.txt"])
  expect((await check()).code).toBe(0)
})
