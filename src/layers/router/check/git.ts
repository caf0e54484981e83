/** Runs git so that it writes nothing, and starts no program that a repository names. */
import * as path from "node:path"
import * as Effect from "effect/Effect"
import type { TreeProblem } from "../../../domain/router/check/Evidence.js"
import { TreeUnreadable } from "../../../services/router/check/WorkingTree.js"

/** Input and output are in Latin-1, one character to a byte, since a file's name need not be UTF-8. */
export type Git = (args: ReadonlyArray<string>, input?: string) => Effect.Effect<string, TreeUnreadable>

const environment = (): NodeJS.ProcessEnv => ({
  ...process.env,
  // Inside a git hook these are set, and would lead every call to one repository and one index.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  LC_ALL: "C",
  TURNOUT_EMPTY: "",
})

const problemOf = (code: unknown, complaint: string): TreeProblem => {
  if (code === "ENOENT") return "git-missing"
  return complaint.includes("not a git repository") ? "no-repository" : "git-failed"
}

const plainWords: Partial<Record<TreeProblem, string>> = {
  "git-missing": "git was not found",
  "no-repository": "this is no git repository",
}

/** Git in a folder, with the named content filters switched off. */
export const gitIn =
  (folder: string, filters: ReadonlyArray<string> = []): Git =>
  (args, input = "") =>
    Effect.async((resume, signal) => {
      const filtersOff = filters.flatMap((name) =>
        ["clean", "process", "required"].map((key) => `--config-env=filter.${name}.${key}=TURNOUT_EMPTY`),
      )
      // Loaded here, since most hooks never start a process.
      const child = process.getBuiltinModule("child_process").execFile(
        "git",
        ["-C", folder, "-c", "core.fsmonitor=", ...filtersOff, ...args],
        {
          // Outside the repository, where a relative entry of PATH could find a `git` of the repository's own.
          cwd: path.parse(folder).root,
          env: environment(),
          encoding: "latin1",
          maxBuffer: Number.POSITIVE_INFINITY,
          killSignal: "SIGKILL",
          signal,
        },
        (error, output, complaint) => {
          if (error === null) return resume(Effect.succeed(output))
          const reason = problemOf(error.code, complaint)
          const message = plainWords[reason] ?? `git failed: ${complaint.trim()}`
          resume(Effect.fail(new TreeUnreadable({ reason, message })))
        },
      )
      // Git may exit before it has read its input, and its exit code says so.
      child.stdin?.on("error", () => {}).end(input, "latin1")
    })

export const fromLatin1 = (text: string): string => Buffer.from(text, "latin1").toString()

/** The items of an output that was asked for with `-z`. */
export const itemsOf = (output: string): ReadonlyArray<string> => output.split("\0").slice(0, -1)
