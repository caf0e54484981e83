import * as Effect from "effect/Effect"
import { command } from "../../define.js"
import { flag, optionalText } from "../../options.js"

const session = optionalText("session", "ID", "A host's session id. Inside an agent's shell, the default is its own.")

const handlers = Effect.promise(() => import("./sessions.js"))

export const status = command({
  name: "status",
  summary: "Show the pipelines that are running, and what the last one did.",
  examples: ["turnout status", "turnout status --line"],
  parameters: {
    session,
    line: flag("line", "One line for a host's status bar. Reads { session_id } from stdin."),
    json: flag("json", "Print the sessions as JSON."),
  },
  run: (options) => Effect.flatMap(handlers, (run) => run.status(options)),
})

export const cancel = command({
  name: "cancel",
  summary: "End the running pipeline. Routing in that session rests until its next tag.",
  examples: ["turnout cancel"],
  parameters: { session, all: flag("all", "Cancel every running pipeline.") },
  run: (options) => Effect.flatMap(handlers, (run) => run.cancel(options)),
})
