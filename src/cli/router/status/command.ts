import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { describe } from "../../help.js"
import { flag, optionalText } from "../../options.js"

const session = optionalText("session", "ID", "A host's session id. Inside an agent's shell, the default is its own.")

const handlers = Effect.promise(() => import("./sessions.js"))

export const status = Command.make(
  "status",
  {
    session,
    line: flag("line", "One line for a host's status bar. Reads { session_id } from stdin."),
    json: flag("json", "Print the sessions as JSON."),
  },
  (options) => Effect.flatMap(handlers, (run) => run.status(options)),
).pipe(describe("Show the pipelines that are running.", "turnout status", "turnout status --line"))

export const cancel = Command.make(
  "cancel",
  { session, all: flag("all", "Cancel every running pipeline.") },
  (options) => Effect.flatMap(handlers, (run) => run.cancel(options)),
).pipe(describe("End the running pipeline. Routing in that session rests until its next tag.", "turnout cancel"))
