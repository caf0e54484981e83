/** What only Claude Code has: our subagents, wake-ups, and the package as a plugin. */
import { expect, inject, it } from "vitest"
import { sandbox } from "../../support/sandbox.js"
import { briefsIn, obedient, playing, stageAsked, stagesAsked } from "./agent.js"
import { claudePath, drivers } from "./drivers.js"
import { installedIn, projectFor } from "./project.js"
import { isolated, runTurn } from "./realHost.js"

const packed = inject("packed")
const asReviewer = "You review a change that you did not write"

it("waits for the reviewer in the background, whose fail outweighs the agent's pass", async () => {
  const { box, turnout } = await installedIn("claude")
  let hasStopped = () => {}
  const stopped = new Promise<void>((resolve) => {
    hasStopped = resolve
  })
  const agent = playing(function* (_, tools) {
    yield tools.subagent("Review it", "turnout-reviewer")
    setTimeout(hasStopped, 2000)
    const next = yield "The reviewer is at work."
    expect(next.latest).toContain("The total is wrong.")
    yield "All is well.\n[turnout: REVIEW pass]"
  })
  await runTurn(box, "claude", "[pipeline:review-only] check my change", (call, ...rest) =>
    call.all.includes(asReviewer) ? stopped.then(() => "The total is wrong.\nVerdict: fail") : agent(call, ...rest),
  )
  expect(await turnout("status")).toContain("review-only ended with findings")
})

it("gets no reminder while a wake-up is pending", async () => {
  const { box, turnout } = await installedIn("claude")
  const model = playing(function* () {
    yield { tool: "CronCreate", input: { cron: "7 3 1 1 *", prompt: "look at the build" } }
    yield "I will look again later."
  })
  const { calls } = await runTurn(box, "claude", "[pipeline:quick-dev] the build hangs", model)
  expect(calls).toHaveLength(2)
  expect(await turnout("status")).toContain("quick-dev  DEV ●")
})

it("gets a brief quietly, and only a reminder as a block", async () => {
  const { box } = await installedIn("claude")
  const replies = ["Done.\n[turnout: DEV pass]", "It looks right."]
  const { calls } = await runTurn(
    box,
    "claude",
    "[pipeline:quick-dev] the upload hangs",
    (_, at) => replies[at] ?? "Hm.",
  )
  expect(calls.map(stageAsked)).toEqual(["DEV", "REVIEW", "REVIEW"])
  expect(calls.map(({ latest }) => latest.includes("Stop hook feedback"))).toEqual([false, false, true])
})

it("finds the package a valid plugin", async () => {
  const [program = "", ...args] = isolated("no-model", [claudePath, "plugin", "validate", packed.root])
  expect(await sandbox().exec(program, args)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Validation passed"),
  })
})

it.each([
  ["the plugin alone", false],
  ["both the plugin and install", true],
])("runs a pipeline once with %s", async (_, isInstalled) => {
  const { box, turnout, stats } = isInstalled ? await installedIn("claude") : projectFor("claude")
  const { calls } = await runTurn(box, "claude", "[pipeline:quick-dev] the upload hangs", obedient(), {
    args: [...drivers.claude.allowAll, "--plugin-dir", packed.root],
  })
  expect(stagesAsked(calls)).toEqual(["DEV", "REVIEW", "TEST"])
  expect(calls.flatMap(briefsIn)).toHaveLength(3)
  expect(await turnout("status")).toContain("npm test passed")
  expect((await stats()).decisions).toBe(1)
})
