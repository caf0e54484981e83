import * as path from "node:path"
import * as Command from "@effect/platform/Command"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import { warn } from "../../output.js"

/** What `git check-ignore` exits with inside a repository, for a file that is tracked or would be. */
const notIgnored = 1

/** Warns where a file of users' text could end up in a commit. Without git, or outside a repository, it can't. */
export const warnIfTracked = (file: string): Effect.Effect<void, never, CommandExecutor> =>
  Command.make("git", "-c", "core.fsmonitor=false", "check-ignore", "--quiet", "--", `./${path.basename(file)}`).pipe(
    Command.workingDirectory(path.dirname(path.resolve(file))),
    Command.exitCode,
    Effect.flatMap((code) =>
      code === notIgnored
        ? warn(`git would track ${file}, which holds users' text. Add it to .gitignore`)
        : Effect.void,
    ),
    Effect.ignore,
  )
