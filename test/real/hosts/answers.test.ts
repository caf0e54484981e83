/** A script that asks for an exact form of answer gets it, from a model that does what turnout's texts say. */
import { describe, expect, it } from "vitest"
import { obedient, stagesAsked } from "./agent.js"
import { longFile } from "./cartProject.js"
import { hostIds } from "./drivers.js"
import { installedIn } from "./project.js"
import { runTurn } from "./realHost.js"

const form = '{"ok":true}'
const inJson = "Answer in JSON only."

describe.each(hostIds)("%s", (host) => {
  it.each([
    ["the table", "what does the cart do?", "main-agent", "Pipeline router"],
    ["a one-stage pipeline of the router's", "fix the typo in the title.", "rules", "as the fix pipeline"],
    ["a tagged one-stage pipeline", "[pipeline:fix] round the total.", "cascade", "as the fix pipeline"],
  ])("prints that form alone after %s", async (_, prompt, TURNOUT_STRATEGY, told) => {
    const { box } = await installedIn(host)
    const { calls, stdout } = await runTurn(box, host, `${prompt} ${inJson}`, obedient({ form }), {
      env: { TURNOUT_STRATEGY },
    })
    expect(calls.map(({ latest }) => latest)).toEqual([expect.stringContaining(told)])
    expect(stdout.trim()).toBe(form)
  })

  it("prints that form last after a whole pipeline", async () => {
    const { box, turnout } = await installedIn(host)
    const model = obedient({
      form,
      *work(stage, tools, round) {
        if (stage === "DEV" && round === 1) yield tools.create(box.path("rates.js"), longFile)
        return undefined
      },
    })
    const { calls, stdout } = await runTurn(box, host, `[pipeline:quick-dev] add the rates. ${inJson}`, model)
    expect([...new Set(stagesAsked(calls))]).toEqual(["DEV", "REVIEW", "TEST"])
    expect(stdout.trim().slice(-form.length)).toBe(form)
    // `opencode run` exits at a reply with no report, so the last stage stays owed to the session.
    const record = host === "opencode" ? "TEST ●" : "quick-dev complete: 1 file, REVIEW passed, npm test passed"
    expect(await turnout("status")).toContain(record)
  })
})
