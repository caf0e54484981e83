/** Which answers a run reuses, and which report it keeps. */
import { existsSync } from "node:fs"
import { expect, it } from "vitest"
import { choice, jevReply } from "../../support/modelServer.js"
import { serve } from "../../support/serving.js"
import { studyIn, turns } from "../../support/study.js"

const rows = turns(100, 1)
const passing = { repeats: 1, gates: { low_confidence_recall: "off", label_loss: "off" } }

/** A server whose candidate can be made to answer wrongly, under the same name. */
const deployment = async () => {
  const state = { label: "answer" }
  const server = await serve((request) =>
    jevReply(request, { intent: choice(request.body.model === "old" ? "answer" : state.label) }),
  )
  const callsTo = (model: string) => server.requests.filter(({ body }) => body.model === model).length
  return { ...server, state, callsTo }
}

it("--check asks a redeployed candidate again, and neither the incumbent nor anyone offline", async () => {
  const { url, state, callsTo } = await deployment()
  const sides = { candidate: { backend: "jev", model: "ours" }, incumbent: { backend: "jev", model: "old" } }
  const study = studyIn(url, rows, { ...passing, ...sides })
  expect((await study.run(["--check"])).code).toBe(0)
  state.label = "event"
  expect((await study.run(["--check", "--offline"])).code).toBe(0)
  expect((await study.run(["--check", "--dry-run"])).stdout).toMatch(/^100 calls/m)

  expect((await study.run(["--check"])).code).toBe(1)
  expect(study.report().verdict).toBe("fail")
  expect([callsTo("ours"), callsTo("old")]).toEqual([200, 100])
})

it("--check reuses a pinned model's answers and dates them, and --fresh asks again", async () => {
  const { url, state, callsTo } = await deployment()
  const study = studyIn(url, rows, { ...passing, incumbent: { backend: "jev", model: "old" } })
  await study.run()
  const first = study.report().meta.setup.run
  expect(first).toMatchObject({ date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/), cached: [] })
  state.label = "event"

  expect((await study.run(["--check"])).code).toBe(0)
  expect(study.report().meta.setup.run).toMatchObject({
    data_digest: first.data_digest,
    cached: [{ date: first.date, answers: 200 }],
  })

  await study.run(["--fresh"])
  expect(study.report()).toMatchObject({ verdict: "fail", meta: { setup: { run: { cached: [] } } } })
  expect([callsTo("jev-1.13.0"), callsTo("old")]).toEqual([200, 200])
  expect(await study.run(["--fresh", "--offline"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--fresh"),
  })
})

it("a run with a wrong key leaves the good report as it was, and writes its own beside it", async () => {
  const server = await serve((request) =>
    request.headers.authorization === "Bearer wrong" ? { status: 401, body: {} } : jevReply(request),
  )
  const study = studyIn(server.url, rows, { ...passing, incumbent: { backend: "jev", model: "old" } })
  await study.run()
  const good = study.files("out").map(study.read)
  expect(existsSync(study.path("out/blocked"))).toBe(false)

  const { code, stderr } = await study.run(["--fresh"], { TYPESAFE_API_KEY: "wrong" })
  expect([code, stderr]).toEqual([1, expect.stringContaining("out keeps its earlier report")])
  expect(
    study
      .files("out")
      .filter((file) => !file.includes("/blocked/"))
      .map(study.read),
  ).toEqual(good)
  expect(study.report("out/blocked").verdict).toBe("blocked")
})
