/** `turnout`. A host redraws its status line all day, so that one command skips the argument parser. */
import type * as HookBundle from "../router/hook/main.js"
import { loadBundle } from "./loadBundle.js"
import { readJson } from "./stdin.js"
import { writeOut } from "./stdout.js"
import { isNodeTooOld, isWorkingFolderGone } from "./surroundings.js"

const printStatusLine = async (): Promise<void> => {
  const input = await readJson()
  await writeOut(await loadBundle<typeof HookBundle>("hook", "status").statusLineFor(input))
  process.exit(0)
}

const refuse = (problem: string): void => {
  console.error(`turnout: ${problem}`)
  process.exitCode = 1
}

const [command, ...rest] = process.argv.slice(2)
if (isNodeTooOld()) refuse(`this is Node ${process.versions.node}, and turnout needs Node 20.19, 22.3 or later`)
else if (isWorkingFolderGone()) refuse("the working folder no longer exists. Change to another one")
else if (command === "status" && rest.join(" ") === "--line") void printStatusLine()
else loadBundle("cli", command === "route" && !rest.includes("--help") ? "route" : "other")
