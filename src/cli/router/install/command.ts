import { hostIds } from "../../../domain/router/hosts/Host.js"
import { command, onDemand } from "../../define.js"
import { choiceArgument, flag, orElse } from "../../options.js"

const parameters = {
  host: orElse(choiceArgument("host", hostIds, "The coding agent; without it, each one on this machine."), undefined),
  project: flag("project", "Use the settings of this folder, and not your own."),
  dryRun: flag("dry-run", "Show what would change, and change nothing."),
}

export const install = command({
  name: "install",
  summary: "Add the hook to your coding agents' settings.",
  examples: ["turnout install", `turnout install ${hostIds[0]} --project --dry-run`],
  parameters,
  run: onDemand(async () => (await import("./install.js")).install),
})

export const uninstall = command({
  name: "uninstall",
  summary: "Remove what install added, and the prompts that turnout kept.",
  examples: ["turnout uninstall", `turnout uninstall ${hostIds[0]} --project`],
  parameters,
  run: onDemand(async () => (await import("./install.js")).uninstall),
})
