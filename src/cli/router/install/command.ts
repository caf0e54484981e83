import * as Effect from "effect/Effect"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { command } from "../../define.js"
import { choiceArgument, flag } from "../../options.js"

const options = {
  host: choiceArgument("host", hostIds, "The coding agent."),
  project: flag("project", "Use the settings of this folder, and not your own."),
  dryRun: flag("dry-run", "Show what would change, and change nothing."),
}

const handlers = Effect.promise(() => import("./install.js"))

export const install = command({
  name: "install",
  summary: "Add the hook to a coding agent's settings.",
  examples: [`turnout install ${hostIds[0]}`, `turnout install ${hostIds[1]} --project --dry-run`],
  parameters: options,
  run: (given) => Effect.flatMap(handlers, (run) => run.install(given)),
})

export const uninstall = command({
  name: "uninstall",
  summary: "Remove what install added, and nothing else.",
  examples: [`turnout uninstall ${hostIds[0]}`],
  parameters: options,
  run: (given) => Effect.flatMap(handlers, (run) => run.uninstall(given)),
})
