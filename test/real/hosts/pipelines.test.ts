import { describe, expect, it } from "vitest"
import { answer, briefsIn, obedient, playing, stageAsked, stagesAsked, table } from "./agent.js"
import { longFile } from "./cartProject.js"
import { hostIds } from "./drivers.js"
import { installedIn } from "./project.js"
import { runTurn } from "./realHost.js"

const unclearPrompt = "build a billing system with invoices and an admin dashboard"

describe.each(hostIds)("%s", (host) => {
  it("routes, fails a review and goes on to the end, beside a dev server and with every install there can be", async () => {
    const { box, turnout, stats } = await installedIn(host)
    // Copilot CLI also runs the hooks in a project's settings for Claude Code.
    for (const other of new Set([host, "claude"])) await turnout("install", other, "--project")
    const model = obedient({
      route: "quick-dev",
      *work(stage, tools, round) {
        if (stage === "DEV" && round === 1) {
          yield tools.create(box.path("rates.js"), longFile)
          yield tools.background("touch server.up; until [ -e server.stop ]; do sleep 0.2; done")
        }
        // A headless host waits for its background shells before it exits.
        if (stage === "TEST") yield tools.shell("mv server.up server.stop && sleep 1")
        return stage === "REVIEW" && round === 1 ? "fail" : undefined
      },
    })
    const { calls, stdout } = await runTurn(box, host, unclearPrompt, model)

    expect(calls.flatMap(({ latest }) => latest.match(new RegExp(table, "g")) ?? [])).toHaveLength(1)
    expect(stagesAsked(calls)).toEqual(["REVIEW", "DEV", "REVIEW", "TEST"])
    expect(calls.flatMap(briefsIn)).toHaveLength(4)
    expect(box.read("server.stop")).toBe("")
    expect(stdout).toContain(answer)
    expect(await turnout("status")).toContain("quick-dev complete: 1 file, REVIEW passed in round 2, npm test passed")
    expect(await stats()).toMatchObject({ decisions: 1, pipelines: { started: 1, finished: 1 } })
    expect(await turnout("doctor")).not.toMatch(/fault/i)
  })

  it("is led through all of full from a project's install, though a failed review passes its cap on stops", async () => {
    const { box, stats } = await installedIn(host, "--project")
    const done: Array<string> = []
    const model = obedient({
      // biome-ignore lint/correctness/useYield: no stage here calls a tool
      *work(stage, _, round) {
        done.push(stage)
        return stage === "REVIEW" && round === 1 ? "fail" : undefined
      },
    })
    await runTurn(box, host, "[pipeline:full] add a settings page", model)
    expect(done.join(" ")).toBe("PLAN ARCH DESIGN DEV REVIEW DEV REVIEW TEST QA E2E DOCS")
    expect((await stats()).pipelines).toMatchObject({ finished: 1 })
  })

  it("is told where its pipeline stands after a resume", async () => {
    const { box, turnout, stats } = await installedIn(host)
    await runTurn(box, host, "[pipeline:ui-only] 把按鈕改好看一點", () => "要用哪個顏色？")
    expect(await turnout("status")).toContain("ui-only  DESIGN ●")
    const model = playing(function* () {
      for (const stage of ["DESIGN", "DEV", "QA"]) yield `好了。\n[turnout: ${stage} pass]`
    })
    const { calls } = await runTurn(box, host, "藍色", model, { resume: true })
    expect(calls).toHaveLength(3)
    expect(calls[0]?.all).toContain("以上是先前的進度")
    expect((await stats()).pipelines).toMatchObject({ finished: 1 })
  })
})

it.each(["claude", "codex"] as const)("%s gets the table again after a compaction, and only then", async (host) => {
  const { box } = await installedIn(host)
  const type = async (prompt: string, resume = true) =>
    (await runTurn(box, host, prompt, () => "Noted.", { resume })).calls.at(-1)?.latest
  await type(unclearPrompt, false)
  expect(await type(unclearPrompt)).not.toContain(table)
  if (host === "claude") await type("/compact")
  else box.write("~/.codex/config.toml", "model_auto_compact_token_limit = 15\n")
  expect(await type(unclearPrompt)).toContain(table)
})

it.each([
  ["claude", "--permission-mode=plan"],
  ["copilot", "--mode=plan"],
  ["opencode", "--agent=plan"],
  ["qwen", "--approval-mode=plan"],
] as const)("%s in plan mode gets the table, starts nothing and is not held", async (host, flag) => {
  const { box, stats } = await installedIn(host)
  const reply = "[turnout: route quick-dev]\n[turnout: DEV pass]"
  const { calls } = await runTurn(box, host, "fix the typo in the header", () => reply, { args: [flag] })
  expect(calls[0]?.latest).toContain(table)
  expect(calls.flatMap(briefsIn)).toEqual([])
  expect((await stats()).pipelines).toMatchObject({ started: 0 })
})

it.each(["claude", "copilot", "qwen"] as const)(
  "%s hands over only once a background subagent is back",
  async (host) => {
    const { box, stats } = await installedIn(host)
    let isBack = false
    let hasStopped = () => {}
    const stopped = new Promise<void>((resolve) => {
      hasStopped = resolve
    })
    const briefedWhileAway: Array<boolean> = []
    const agent = playing(function* (_, tools) {
      const { tool, input } = tools.subagent("Look at the cart.")
      yield { tool, input: { ...Object(input), ...(host === "copilot" && { mode: "background" }) } }
      setTimeout(hasStopped, 5000)
      for (let call = yield "[turnout: DESIGN pass]"; ; ) {
        const stage = stageAsked(call)
        if (stage) briefedWhileAway.push(!isBack)
        call = yield stage ? `Done.\n[turnout: ${stage} pass]` : "It is back."
      }
    })
    await runTurn(box, host, "[pipeline:ui-only] restyle the basket", async (call, ...rest) => {
      if (call.all.includes("restyle the basket")) return agent(call, ...rest)
      await stopped
      isBack = true
      return "Looked."
    })
    expect(briefedWhileAway).toEqual([false, false])
    expect((await stats()).pipelines).toMatchObject({ finished: 1 })
  },
)
