import * as Effect from "effect/Effect"
import { hostIds } from "../../domain/router/hosts/Host.js"
import { strategies } from "../../domain/router/routing/Decision.js"
import { command, onDemand } from "../define.js"
import {
  argument,
  choiceArgument,
  encoding,
  flag,
  optionalChoice,
  optionalText,
  repeated,
  withDefault,
} from "../options.js"
import { UsageError } from "../UsageError.js"

export const route = command({
  name: "route",
  summary: "Show which pipeline a prompt gets, and why. Stores nothing.",
  examples: [
    'turnout route "the login page is blank after a refresh"',
    'turnout route "yes, do it" --after "Want me to update the README?"',
    "turnout route --batch prompts.jsonl --strategy rules",
  ],
  parameters: {
    words: repeated(argument("prompt", "What you would type to the agent.")),
    json: flag("json", "Print the decision as JSON."),
    strategy: optionalChoice("strategy", strategies, "Who decides a prompt with no tag."),
    after: optionalText("after", "REPLY", "The agent's previous reply, for a prompt that carries on from it."),
    batch: optionalText(
      "batch",
      "FILE",
      "A file of { prompt, previous_turn?, id? } rows, or - for stdin. Prints one decision a line.",
    ),
    encoding,
  },
  run: ({ words, batch, ...options }) =>
    Effect.gen(function* () {
      if ((batch === undefined) === (words.length === 0)) {
        return yield* new UsageError({
          message: 'give either a prompt or a file: turnout route "PROMPT", or --batch FILE',
        })
      }
      if (batch === undefined) {
        const { routeOne } = yield* Effect.promise(() => import("./route/one.js"))
        return yield* routeOne(words.join(" "), options)
      }
      const { routeBatch } = yield* Effect.promise(() => import("./route/batch.js"))
      return yield* routeBatch(batch, options)
    }),
})

const installParameters = {
  host: withDefault(
    choiceArgument("host", hostIds, "The coding agent; without it, each one on this machine."),
    undefined,
  ),
  project: flag("project", "Use the settings of this folder, and not your own."),
  dryRun: flag("dry-run", "Show what would change, and change nothing."),
}

export const install = command({
  name: "install",
  summary: "Add the hook to your coding agents' settings.",
  examples: ["turnout install", `turnout install ${hostIds[0]} --project --dry-run`],
  parameters: installParameters,
  run: onDemand(async () => (await import("./install.js")).install),
})

export const uninstall = command({
  name: "uninstall",
  summary: "Remove what install added, and the prompts that turnout kept.",
  examples: ["turnout uninstall", `turnout uninstall ${hostIds[0]} --project`],
  parameters: installParameters,
  run: onDemand(async () => (await import("./install.js")).uninstall),
})

export const check = command({
  name: "check",
  summary: "Run the project's tests, and print a receipt that the hook can verify.",
  examples: ["turnout check", "turnout check -- test/login.test.js"],
  parameters: {
    narrowing: repeated(argument("words", "After --: arguments for the test command, to run only some tests.")),
  },
  run: onDemand(async () => (await import("./check.js")).check),
})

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
  run: onDemand(async () => (await import("./status/sessions.js")).status),
})

export const cancel = command({
  name: "cancel",
  summary: "End the running pipeline. Routing in that session rests until its next tag.",
  examples: ["turnout cancel"],
  parameters: { session, all: flag("all", "Cancel every running pipeline.") },
  run: onDemand(async () => (await import("./status/sessions.js")).cancel),
})

export const stats = command({
  name: "stats",
  summary: "Count decisions, corrections, and how pipelines ended.",
  examples: ["turnout stats", "turnout stats --json"],
  parameters: { json: flag("json", "Print the figures as JSON.") },
  run: onDemand(async () => (await import("./stats.js")).stats),
})

export const doctor = command({
  name: "doctor",
  summary: "Say what is wrong with the set-up, and how to mend it.",
  examples: ["turnout doctor"],
  parameters: {},
  run: onDemand(async () => (await import("./doctor.js")).doctor),
})

export const learn = command({
  name: "learn",
  summary: "Train a personal model on your own prompts, and keep it if it is better.",
  examples: ["turnout learn", "turnout learn labelled.jsonl"],
  parameters: {
    file: withDefault(
      argument("file", "Rows of prompt, route and previous_turn. Default: your agents' transcripts."),
      undefined,
    ),
    encoding,
  },
  run: onDemand(async () => (await import("./learn.js")).learn),
})

export const forget = command({
  name: "forget",
  summary: "Erase the personal model.",
  examples: ["turnout forget"],
  parameters: {},
  run: onDemand(async () => (await import("./learn.js")).forget),
})
