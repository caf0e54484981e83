/** `npm start` shows both halves at work, with no key. With arguments, it is the `turnout` command. */
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { demoTurn } from "./demoTurn.mjs"

const root = path.join(import.meta.dirname, "..")

/** @type {(args: ReadonlyArray<string>, cwd: string) => void} */
const turnout = (args, cwd) => {
  const { status } = spawnSync(process.execPath, [path.join(root, "dist/bin/turnout.cjs"), ...args], {
    cwd,
    stdio: "inherit",
  })
  if (status !== 0) process.exit(status ?? 1)
}

/** @type {(...args: Array<string>) => void} */
const show = (...args) => {
  console.log(`\n$ turnout ${args.map((arg) => (/^[\w./-]+$/.test(arg) ? arg : JSON.stringify(arg))).join(" ")}`)
  turnout(args, root)
}

const demonstrate = () => {
  show("route", "what does the retry option do?")
  show("route", "checkout crashes with a TypeError when the cart is empty")
  show("route", "幫我更新 README 的安裝說明")
  show("route", "做一个带登录和后台管理的博客系统")
  show("route", "yes, do it", "--after", "The README still describes the old flags. Want me to update it?")
  show("route", "[pipeline:security] the search box takes raw SQL")

  console.log("\n# A question that turns into a change. The agent is scripted; the hook and the tests are real.")
  demoTurn()

  const study = ".cache/demo"
  fs.rmSync(path.join(root, study), { recursive: true, force: true })
  show("study", "init", study)
  show("study", "run", `${study}/study.yaml`)
}

const args = process.argv.slice(2)
if (args.length > 0) turnout(args, process.env.INIT_CWD ?? process.cwd())
else demonstrate()
