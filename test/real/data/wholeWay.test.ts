import { cpSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { startPostgres } from "../../support/postgres.js"
import { jsonLines, projectRoot, sandbox } from "../../support/sandbox.js"
import { inTerminal } from "../../support/terminal.js"

it("takes the rectification study from its database to a report with a sketch", async () => {
  const server = await startPostgres()
  onTestFinished(server.stop)
  const box = sandbox()
  cpSync(join(projectRoot, "examples/rectification"), box.cwd, { recursive: true })
  // The logged answers stand in for a candidate, so that the run needs no key.
  const study = box.read("study.yaml").replace(/^anchor:.*$/m, "")
  box.write(
    "study.yaml",
    study
      .replace(/^candidate:.*$/m, "candidate: { backend: column, column: runtime_intent }")
      .replace(/^variants:.*$/m, "variants: [V0]"),
  )
  await server.query(box.read("schema.sql"))
  await server.query("DELETE FROM agentic_rectification_turns WHERE case_id = md5('second')::uuid")
  const { rows } = await server.query("SELECT id FROM agentic_rectification_turns WHERE user_message = '没搬过'")
  box.write(
    "old.jsonl",
    jsonLines([
      { turn_id: rows[0].id, intent: "answer_current_focus", answer_class: "no", has_new_dated_event: false },
    ]),
  )

  const pull = ["data", "pull", "pull.sql", "--study", "study.yaml", "--labels", "old.jsonl"]
  const { stdout } = await box.turnout(pull, { env: { DATABASE_URL: server.url } })
  expect(stdout).toMatch(/3 with, 0 without.*1 collect, 1 choice, 1 no_focus.*1 carried, 0 new, 2 missing/s)

  const labelling = await inTerminal(box, ["data", "label", "study.yaml"])
  await labelling.shows("2016年夏天开始上班")
  await labelling.press("1", "1", "y")
  expect(await labelling.shows("2/2")).toMatch(/没搬过.*可以先比较一轮.*嗯/s)
  await labelling.press("5", "n", "Enter")
  await labelling.shows("exit 0")

  const run = async () => {
    expect(await box.turnout(["study", "run", "study.yaml", "--out", "out"])).toMatchObject({ code: 0 })
    return JSON.parse(box.read("out/report.json"))
  }
  const report = await run()
  expect(report.arms["incumbent/V0"]).toMatchObject({ n: 3, accuracy: { intent: 2 / 3 } })
  expect(report.rows.map((row: { gold_source: string }) => row.gold_source)).toEqual(["human", "carried", "human"])

  const sketching = await inTerminal(box, ["data", "label", "study.yaml", "--errors", "out/report.json"])
  await sketching.shows("gold unclear → answer_current_focus")
  await sketching.paste("没有待答问题时的一声应答")
  await sketching.press("Enter", "Enter")
  await sketching.shows("Sketched 1 turn")
  await run()
  expect((await box.turnout(["study", "report", "out/report.json", "--out", "again"])).code).toBe(0)
  expect(box.read("again/report.md")).toContain("没有待答问题时的一声应答")
  expect(box.read("again/report.html")).not.toContain("开始上班")
})
