import { describe, expect, inject, it } from "vitest"
import { sandbox } from "../../support/sandbox.js"
import { claudePath, type HostId, hostIds } from "./drivers.js"
import { prepareHost, runTurn } from "./realHost.js"
import type { Call } from "./scriptedModel.js"

const packed = inject("packed")
const table = "You are the Pipeline router"
const unclearPrompt = "build a billing system with invoices and an admin dashboard"

const installedIn = async (host: HostId) => {
  const box = sandbox()
  prepareHost(box, host)
  const turnout = (...args: Array<string>) => box.exec(packed.bin, args)
  expect((await turnout("install", host)).code).toBe(0)
  return { box, turnout, pipelines: async () => JSON.parse((await turnout("stats", "--json")).stdout).pipelines }
}

/** The stage that the newest text asks the model to report. */
const stageAsked = ({ latest }: Call) => /End your reply with \[turnout: (\w+) pass\]/.exec(latest)?.[1]
const passes = (call: Call) => `Done.\n[turnout: ${stageAsked(call)} pass]`

describe.each(hostIds)("%s", (host) => {
  it("gets the table, and a fix picked from it takes one model turn", async () => {
    const { box, pipelines } = await installedIn(host)
    const { calls } = await runTurn(box, host, unclearPrompt, () => "Fixed.\n[turnout: route fix]\n[turnout: DEV pass]")
    expect(calls).toHaveLength(1)
    expect(calls[0]?.latest).toContain(table)
    expect(await pipelines()).toMatchObject({ started: 1, finished: 1 })
  })

  it("picks quick-dev, fails one review and is led to the end", async () => {
    const { box, pipelines } = await installedIn(host)
    // Bare report lines are the hard case where replies accumulate.
    const replies = [
      "Changed it.\n[turnout: route quick-dev]\n[turnout: DEV pass]",
      "[turnout: REVIEW fail]",
      "[turnout: DEV pass]",
      "[turnout: REVIEW pass]",
      "All green.\n[turnout: TEST pass]",
    ]
    const { calls } = await runTurn(box, host, unclearPrompt, (_, index) => replies[index] ?? "one turn too many")
    expect(calls.map(stageAsked)).toEqual([undefined, "REVIEW", "DEV", "REVIEW", "TEST"])
    expect(calls[1]?.latest).toContain("REVIEW: Read the whole change")
    expect(calls[1]?.latest.includes("turnout-reviewer")).toBe(host === "claude")
    expect(calls[2]?.latest).toContain("This is round 2/3: REVIEW failed")
    expect(calls.filter(({ latest }) => latest.includes(table))).toHaveLength(1)
    expect(await pipelines()).toMatchObject({ started: 1, finished: 1, failed: 0 })
  })

  it("gets the first stage for a tag, and goes through all nine stages of full", async () => {
    const { box, pipelines } = await installedIn(host)
    const { calls } = await runTurn(box, host, "[pipeline:full] add a settings page", passes)
    expect(calls.map(stageAsked)).toEqual(["PLAN", "ARCH", "DESIGN", "DEV", "REVIEW", "TEST", "QA", "E2E", "DOCS"])
    expect(await pipelines()).toMatchObject({ finished: 1 })
  })

  it("runs each stage once with both a user's and a project's install", async () => {
    const { box, turnout } = await installedIn(host)
    await turnout("install", host, "--project")
    box.write("~/.codex/config.toml", `[projects.${JSON.stringify(box.cwd)}]\ntrust_level = "trusted"\n`)
    const play = async () => {
      const { calls } = await runTurn(box, host, "[pipeline:quick-dev] the upload hangs", passes)
      return calls.map((call) => ({
        stage: stageAsked(call),
        copies: call.latest.match(/End your reply with/g)?.length,
      }))
    }
    const withBoth = await play()
    await turnout("uninstall", host)
    expect(withBoth).toEqual(await play())
    expect(withBoth).toMatchObject([{ stage: "DEV", copies: 1 }, { stage: "REVIEW" }, { stage: "TEST" }])
  })

  it("is told where its pipeline stands after a resume", async () => {
    const { box, turnout, pipelines } = await installedIn(host)
    await runTurn(box, host, "[pipeline:docs-only] 更新說明文件", () => "要寫在哪個檔案？")
    expect((await turnout("status")).stdout).toContain("docs-only  DOCS ●")
    const { calls } = await runTurn(box, host, "README", () => "寫好了。\n[turnout: DOCS pass]", { resume: true })
    expect(calls).toHaveLength(1)
    expect(calls[0]?.latest).toContain("以上是先前的進度")
    expect(await pipelines()).toMatchObject({ finished: 1 })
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

describe("Claude Code", () => {
  it("gets every stage of full in one turn, though a failed review takes it past the cap on blocks", async () => {
    const { box, pipelines } = await installedIn("claude")
    const { calls } = await runTurn(box, "claude", "[pipeline:full] add a settings page", (call, index) => {
      if (index === 4) return "A bug.\n[turnout: REVIEW fail]"
      const briefed = [...call.latest.matchAll(/^([A-Z2]{2,6}): /gm)].map(([, stage]) => stage)
      return (call.latest.includes("go on with the stages below") ? briefed : [stageAsked(call)])
        .map((stage) => `[turnout: ${stage} pass]`)
        .join("\n")
    })
    expect(calls).toHaveLength(9)
    expect(calls[8]?.latest).toMatch(/QA: .*E2E: .*DOCS: /s)
    expect(await pipelines()).toMatchObject({ finished: 1 })
  })

  it("reviews with the installed subagent, and is not nagged while that runs", async () => {
    const { box, pipelines } = await installedIn("claude")
    const { calls } = await runTurn(box, "claude", "[pipeline:review-only] check my change", (call, index) => {
      if (call.all.includes("You review a change that you did not write")) return "Nothing wrong.\nVerdict: pass"
      if (index === 0)
        return {
          tool: "Agent",
          input: { subagent_type: "turnout-reviewer", description: "Review", prompt: "Review it" },
        }
      return call.all.includes("Nothing wrong.") ? "[turnout: REVIEW pass]" : "The reviewer is at work."
    })
    expect(calls.some(({ all }) => all.includes("You review a change that you did not write"))).toBe(true)
    expect(await pipelines()).toMatchObject({ started: 1, finished: 1, lapsed: 0 })
  })

  it("in plan mode gets the table, starts nothing and is not held", async () => {
    const { box, pipelines } = await installedIn("claude")
    const { calls } = await runTurn(box, "claude", "fix the typo in the header", () => "[turnout: route quick-dev]", {
      args: ["--permission-mode", "plan"],
    })
    expect(calls.map(({ latest }) => latest.includes(table))).toEqual([true])
    expect(await pipelines()).toMatchObject({ started: 0 })
  })

  it("finds the package a valid plugin", async () => {
    const box = sandbox()
    const validate = await box.exec("unshare", [
      process.getuid?.() === 0 ? "-n" : "-rn",
      claudePath,
      "plugin",
      "validate",
      packed.root,
    ])
    expect(validate).toMatchObject({ code: 0, stdout: expect.stringContaining("Validation passed") })
  })

  it.each([
    ["the plugin alone", false],
    ["both the plugin and install", true],
  ])("routes a prompt once with %s", async (_, isInstalled) => {
    const box = isInstalled ? (await installedIn("claude")).box : sandbox()
    const { calls } = await runTurn(box, "claude", "[pipeline:quick-dev] the upload hangs", passes, {
      args: ["--plugin-dir", packed.root],
    })
    expect(calls.map(stageAsked)).toEqual(["DEV", "REVIEW", "TEST"])
    expect(calls[0]?.latest.match(/DEV: Make the change/g)).toHaveLength(1)
    expect(JSON.parse((await box.exec(packed.bin, ["stats", "--json"])).stdout).decisions).toBe(1)
  })
})
