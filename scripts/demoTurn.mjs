/**
 * One turn of a coding agent, played against the real hook in a small git project. The agent's words and edits are
 * scripted. The events are Claude Code's, and all that turnout says and checks is real.
 */
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import * as os from "node:os"
import * as path from "node:path"

const bin = path.join(import.meta.dirname, "../dist/bin")

const files = {
  "money.js": "export const cents = (dollars) => Math.floor(dollars * 100)\n",
  "cart.js":
    'import { cents } from "./money.js"\nexport const total = (prices) => prices.map(cents).reduce((a, b) => a + b)\n',
  "cart.test.js":
    'import assert from "node:assert"\nimport { total } from "./cart.js"\nassert.equal(total([19.99, 1]), 2099)\n',
}

/** @type {(who: string, text: string) => void} */
const print = (who, text) => console.log(`${who.padEnd(10)}${text.trim().replaceAll("\n", `\n${" ".repeat(10)}`)}`)

/** @type {(home: string) => void} */
const play = (home) => {
  const cwd = path.join(home, "shop")
  /** @type {(program: string, args: ReadonlyArray<string>, input?: string) => string} */
  const run = (program, args, input) =>
    spawnSync(program, args, { cwd, input, env: { HOME: home, PATH: process.env.PATH }, encoding: "utf8" }).stdout ?? ""

  /** Sends an event, and prints what the hook says. @type {(name: string, fields: object) => void} */
  const send = (name, fields) => {
    const event = JSON.stringify({ hook_event_name: name, session_id: "demo", cwd, ...fields })
    const answer = JSON.parse(run(process.execPath, [`${bin}/turnout-hook.cjs`, "claude"], event) || "{}")
    const toAgent = answer.reason ?? answer.hookSpecificOutput?.additionalContext
    if (answer.systemMessage) print("to you", answer.systemMessage)
    if (toAgent) print("to agent", toAgent)
  }

  /** @type {(name: string, content: string) => void} */
  const edit = (name, content) => {
    fs.writeFileSync(path.join(cwd, name), content)
    print("agent", `(writes ${name})`)
    const tool_input = { file_path: path.join(cwd, name), content }
    send("PostToolUse", { tool_name: "Write", tool_input, tool_response: { type: "create" } })
  }

  /** @type {(text: string) => void} */
  const reply = (text) => {
    print("agent", text)
    send("Stop", { last_assistant_message: text })
  }

  /** Runs `turnout check`, and gives its last line. @type {() => string} */
  const check = () => {
    const lines = run(process.execPath, [`${bin}/turnout.cjs`, "check"])
      .trim()
      .split("\n")
      .slice(-2)
    print("agent", ["$ turnout check | tail -2", ...lines].join("\n"))
    return lines.at(-1) ?? ""
  }

  fs.mkdirSync(cwd)
  fs.writeFileSync(path.join(cwd, "package.json"), '{ "type": "module", "scripts": { "test": "node --test" } }')
  run("git", ["init", "--quiet"])

  const prompt = "how is the cart's total worked out?"
  print("you", prompt)
  send("UserPromptSubmit", { prompt })
  for (const [name, content] of Object.entries(files)) edit(name, content)
  reply("It wasn't yet, so I added it, in whole cents.")
  reply("I read the change, and found nothing wrong.\n[turnout: REVIEW pass]")
  reply("The tests should pass.\n[turnout: TEST pass]")
  check()
  edit("money.js", files["money.js"].replace("floor", "round"))
  reply(
    `The total is now the sum of the prices in cents. A test caught a rounding fault.\n${check()}\n[turnout: TEST pass]`,
  )
}

/** @type {() => void} */
export const demoTurn = () => {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "turnout-demo-")))
  try {
    play(home)
  } finally {
    fs.rmSync(home, { recursive: true, force: true })
  }
}
