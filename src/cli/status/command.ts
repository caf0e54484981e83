import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { describe } from "../help.js"

const session = Options.text("session").pipe(
  Options.withDescription("A host's session id. Inside an agent's shell, that agent's session is the default."),
  Options.optional,
  Options.map(Option.getOrUndefined),
)

const handlers = Effect.promise(() => import("./sessions.js"))

export const status = Command.make(
  "status",
  {
    session,
    line: Options.boolean("line").pipe(
      Options.withDescription("One line for a host's status bar. Reads { session_id } from stdin."),
    ),
    json: Options.boolean("json").pipe(Options.withDescription("Print the sessions as JSON.")),
  },
  (options) => Effect.flatMap(handlers, (run) => run.status(options)),
).pipe(describe("Show the pipelines that are running.", "turnout status", "turnout status --line"))

export const cancel = Command.make(
  "cancel",
  { session, all: Options.boolean("all").pipe(Options.withDescription("Cancel every running pipeline.")) },
  (options) => Effect.flatMap(handlers, (run) => run.cancel(options)),
).pipe(describe("End the running pipeline. Routing in that session rests until its next tag.", "turnout cancel"))
