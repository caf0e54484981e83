import * as Command from "@effect/platform/Command"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"

/**
 * Whether a hook's command answers a sample prompt, run through the shell as a host runs it. What it stores goes to a
 * temporary folder, and the prompt's tag keeps any remote layer out of it.
 */
export const answersPrompt = (
  command: string,
  promptEvent: string,
): Effect.Effect<boolean, never, CommandExecutor | FileSystem> =>
  Effect.gen(function* () {
    const folder = yield* (yield* FileSystem).makeTempDirectoryScoped({ prefix: "turnout-" })
    const event = { hook_event_name: promptEvent, session_id: "doctor", cwd: folder, prompt: "[pipeline:quick-dev] go" }
    const output = yield* Command.make(command).pipe(
      Command.runInShell(true),
      Command.env({ TURNOUT_HOME: folder, TURNOUT_STRATEGY: "cascade", TURNOUT_DISABLE: "" }),
      Command.feed(JSON.stringify(event)),
      Command.string,
    )
    return output.startsWith("{") && output.includes("DEV")
  }).pipe(
    Effect.timeout("15 seconds"),
    Effect.scoped,
    Effect.orElseSucceed(() => false),
  )
