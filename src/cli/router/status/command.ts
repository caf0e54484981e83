import { command, onDemand } from "../../define.js"
import { flag, optionalText } from "../../options.js"

const session = optionalText("session", "ID", "A host's session id. Inside an agent's shell, the default is its own.")

export const status = command({
  name: "status",
  summary: "Show the pipelines that are running, and what the last one did.",
  examples: ["turnout status", "turnout status --line"],
  parameters: {
    session,
    line: flag("line", "One line for a host's status bar. Reads { session_id } from stdin."),
    json: flag("json", "Print the sessions as JSON."),
  },
  run: onDemand(async () => (await import("./sessions.js")).status),
})

export const cancel = command({
  name: "cancel",
  summary: "End the running pipeline. Routing in that session rests until its next tag.",
  examples: ["turnout cancel"],
  parameters: { session, all: flag("all", "Cancel every running pipeline.") },
  run: onDemand(async () => (await import("./sessions.js")).cancel),
})
