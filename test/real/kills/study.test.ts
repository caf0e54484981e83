import { existsSync } from "node:fs"
import { expect, it } from "vitest"
import { killAtEveryWrite } from "../../support/kills.js"
import { jsonLines } from "../../support/sandbox.js"
import { serve } from "../../support/serving.js"
import { studyFile, turns } from "../../support/study.js"

it("a study killed at any write of its cache or reports pays again for one answer at most", {
  timeout: 120_000,
}, async () => {
  const server = await serve()
  const args = ["study", "run", "study.yaml"]
  const jev = { TYPESAFE_BASE_URL: server.url, TYPESAFE_API_KEY: "made-up" }
  const writes = await killAtEveryWrite({
    prepare: (box) => {
      server.requests.length = 0
      box.write("turns.jsonl", jsonLines(turns(2, 1)))
      box.write("study.yaml", JSON.stringify(studyFile({ repeats: 1 })))
    },
    run: (box, env) => box.turnout(args, { env: { ...jev, ...env } }),
    check: async (box) => {
      const scored = () => JSON.parse(box.read("report/report.json")).arms["candidate/V0"].n
      if (existsSync(box.path("report/report.json"))) expect(scored()).toBe(2)
      expect(await box.turnout(args, { env: jev })).toMatchObject({ code: 0 })
      expect(scored()).toBe(2)
      expect(server.requests.length).toBeLessThanOrEqual(3)
    },
  })
  expect(writes).toBeGreaterThanOrEqual(18)
})
