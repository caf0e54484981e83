import { execFileSync } from "node:child_process"
import * as Effect from "effect/Effect"
import { receiptsIn } from "../../src/domain/router/check/Receipt.js"
import { overGit } from "../../src/layers/router/check/workingTreeGit.js"
import { evidenceOf } from "../../src/services/router/check/evidence.js"
import { sandbox } from "./sandbox.js"

/** A sandbox whose working folder is a git repository, with the files in its first commit. With none it has no commit. */
export const repository = (files: Record<string, string> = {}, initOptions: Array<string> = []) => {
  const box = sandbox()
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"]
  const git = (...args: Array<string>) =>
    execFileSync("git", [...identity, ...args], { cwd: box.cwd, env: box.env, stdio: "pipe", encoding: "utf8" })
  const commit = () => git("add", "--all") + git("commit", "--quiet", "--allow-empty", "--message", "work")

  git("init", "--quiet", ...initOptions)
  for (const [name, content] of Object.entries(files)) box.write(name, content)
  if (Object.keys(files).length > 0) commit()
  return { ...box, git, commit }
}

export type Repository = ReturnType<typeof repository>

/** What the stop hook makes of the output of `turnout check`. */
export const evidenceAfter = (output: string, cwd: string, teamCommands: Array<string> = []) =>
  Effect.runPromise(evidenceOf(overGit, { cwd, teamCommands }, receiptsIn(output)))
