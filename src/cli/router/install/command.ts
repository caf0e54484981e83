import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { type HostId, hostIds } from "../../../domain/router/hosts/Host.js"
import { describe } from "../../help.js"
import { flag } from "../../options.js"

const options = {
  host: Args.choice(
    hostIds.map((id): [string, HostId] => [id, id]),
    { name: "host" },
  ).pipe(Args.withDescription("The coding agent.")),
  project: flag("project", "Use the settings of this folder, and not your own."),
  dryRun: flag("dry-run", "Show what would change, and change nothing."),
}

const handlers = Effect.promise(() => import("./install.js"))

export const install = Command.make("install", options, (given) =>
  Effect.flatMap(handlers, (run) => run.install(given)),
).pipe(
  describe(
    "Add the hook to a coding agent's settings.",
    "turnout install claude",
    "turnout install codex --project --dry-run",
  ),
)

export const uninstall = Command.make("uninstall", options, (given) =>
  Effect.flatMap(handlers, (run) => run.uninstall(given)),
).pipe(describe("Remove what install added, and nothing else.", "turnout uninstall claude"))
