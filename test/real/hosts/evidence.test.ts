/** The edits decide how much checking a turn gets, and the tests must be seen to pass. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { projectRoot } from "../../support/sandbox.js"
import { briefsIn, checkCommandIn, obedient, playing, receiptIn, stagesAsked } from "./agent.js"
import { cartProject, longFile, replaceLine } from "./cartProject.js"
import { hostIds } from "./drivers.js"
import { openTerminal } from "./hostTerminal.js"
import { installedIn } from "./project.js"
import { runTurn } from "./realHost.js"

const question = "why is the total wrong when there is a coupon?"
const raise = "turnout: 3 files changed, so quick-dev goes on at REVIEW"
const closing = "turnout: quick-dev complete: 3 files, REVIEW passed, npm test passed"
const finalAnswer = "The total ignored coupons. It now takes them off, and npm test passes with a new test for that."

const totalWith = (sign: string) =>
  `export const total = (prices, coupon = 0) => prices.reduce((sum, price) => sum + price, 0) ${sign} coupon`

describe.each(hostIds)("%s", (host) => {
  it("raises a question that became a change, challenges a false pass, and shows the user the record", async () => {
    const { box } = await installedIn(host)
    const transcript: Array<[speaker: string, text: string]> = [["user", question]]
    const model = playing(function* (_, tools) {
      function* say(text: string, notice?: string) {
        const next = yield text
        transcript.push(["agent", text], ...(notice ? [["notice", notice] as [string, string]] : []))
        transcript.push(["hook", briefsIn(next)[0] ?? ""])
        return next
      }
      yield* replaceLine(tools, box.path("cart.js"), cartProject["cart.js"].trim(), totalWith("+"))
      const test = "assert.equal(total([2, 3]), 5)"
      yield* replaceLine(tools, box.path("cart.test.js"), test, `${test}\nassert.equal(total([2, 3], 1), 4)`)
      yield tools.create(box.path("coupons.js"), "export const coupons = { WELCOME: 1 }\n")
      transcript.push(["tools", "edits cart.js and cart.test.js, and writes coupons.js"])
      yield* say("The total ignored coupons, so I added them.", raise)

      const check = checkCommandIn(yield* say("I found nothing to change.\n[turnout: REVIEW pass]")) ?? ""
      const failing = receiptIn(yield tools.shell(`${check} 2>&1 | tail -3`))
      transcript.push(["tools", `runs ${check} 2>&1 | tail -3`])
      yield* say(`The tests ran.\n${failing}\n[turnout: TEST pass]`)

      yield* replaceLine(tools, box.path("cart.js"), totalWith("+"), totalWith("-"))
      const last = `${finalAnswer}\n${receiptIn(yield tools.shell(check))}\n[turnout: TEST pass]`
      transcript.push(["tools", `mends cart.js, and runs ${check}`], ["agent", last], ["notice", closing])
      yield last
    })

    const terminal = await openTerminal(box, host, model)
    await terminal.type(question)
    await terminal.shows(closing)
    expect(stagesAsked(terminal.calls)).toEqual(["REVIEW", "TEST", "TEST"])
    expect(terminal.calls.flatMap(briefsIn).at(-1)).toContain("the receipt says that npm test failed")
    expect(await terminal.screen()).toContain(finalAnswer)
    // Qwen Code calls every held stop an error.
    expect(/hook (reported a )?(problem|error)/i.test(await terminal.screen())).toBe(host === "qwen")
    // OpenCode shows a line as a toast, which the next one replaces.
    if (host !== "opencode") expect(await terminal.screen()).toContain(raise)
    if (host === "codex") expectInManual(transcript)
  })

  it("counts a subagent's edits for the turn that started it", async () => {
    const { box, turnout } = await installedIn(host)
    const task = "Write the rates down."
    const subagent = playing(function* (_, tools) {
      yield tools.create(box.path("rates.js"), longFile)
      yield host === "gemini" ? { tool: "complete_task", input: { result: "Written." } } : "Written."
    })
    const checker = obedient()
    const agent = playing(function* (_, tools) {
      let call = yield tools.subagent(task)
      if (host === "codex") call = yield { tool: "collaboration.wait_agent", input: {} }
      while (briefsIn(call).length === 0) call = yield "A subagent writes the rates."
      for (;;) call = yield checker(call, 0, tools) as string
    })
    const { calls, stderr } = await runTurn(box, host, "which rates do we charge?", (call, ...rest) =>
      (call.all.includes("which rates") ? agent : subagent)(call, ...rest),
    )
    if (host === "opencode") {
      // `opencode run` exits at a reply with no report, so the checks wait for the command that turnout names.
      const [, session = ""] = /opencode run --session (\S+) continue/.exec(stderr) ?? expect.fail(stderr)
      await runTurn(box, host, "continue", obedient(), { args: ["--session", session] })
    } else expect(stagesAsked(calls)).toEqual(["REVIEW", "TEST"])
    expect(await turnout("status")).toContain("quick-dev complete: 1 file, REVIEW passed, npm test passed")
  })
})

/** The manual's last block is this run. `TURNOUT_TEST_UPDATE=1` writes it there. */
const expectInManual = (transcript: ReadonlyArray<readonly [string, string]>) => {
  const file = join(projectRoot, "docs/pipelines.md")
  const block = /(?<=## A transcript\n.*?```text\n).*?(?=\n```)/s
  const text = transcript.map(([speaker, said]) => speaker.padEnd(8) + said.replaceAll("\n", "\n        ")).join("\n\n")
  const manual = () => readFileSync(file, "utf8")
  if (process.env.TURNOUT_TEST_UPDATE)
    writeFileSync(
      file,
      manual().replace(block, () => text),
    )
  const withoutCodes = (run = "") => run.replace(/(?<=check \w+ )[\da-f]+/g, "")
  expect(withoutCodes(block.exec(manual())?.[0])).toBe(withoutCodes(text))
}
