import { existsSync, readdirSync, utimesSync } from "node:fs"
import { expect, it } from "vitest"
import { killAtEveryWrite } from "../../support/kills.js"
import { studyYaml, turns } from "../../support/labelling.js"
import { jsonLines } from "../../support/sandbox.js"

// `data label` saves through the same `LabelFile.save`, and needs a terminal.
it("a save of labels killed at any write keeps the earlier ones, and leaves no draft after the next", {
  timeout: 60_000,
}, async () => {
  const before = [{ ...turns[0], intent: "answer" }, ...turns.slice(1)]
  const after = before.with(1, { ...turns[1], intent: "unclear", gold_source: "human" })
  const args = ["data", "merge", "study.yaml", "sheet.csv"]
  const writes = await killAtEveryWrite({
    prepare: (box) => {
      box.write("study.yaml", studyYaml)
      box.write("turns.jsonl", jsonLines(before))
      box.write("sheet.csv", "turn_id,intent\n007,unclear\n")
    },
    run: (box, env) => box.turnout(args, { env }),
    check: async (box) => {
      expect([jsonLines(before), jsonLines(after)]).toContain(box.read("turns.jsonl"))
      // Spares the test the three seconds until the killed process's lock counts as stale.
      if (existsSync(box.path("turns.jsonl.lock"))) utimesSync(box.path("turns.jsonl.lock"), 0, 0)
      expect((await box.turnout(args)).code).toBe(0)
      expect(box.read("turns.jsonl")).toBe(jsonLines(after))
      expect(readdirSync(box.cwd).sort()).toEqual(["sheet.csv", "study.yaml", "turns.jsonl"])
    },
  })
  expect(writes).toBeGreaterThanOrEqual(5)
})
