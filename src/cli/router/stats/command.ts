import { command, onDemand } from "../../define.js"
import { flag } from "../../options.js"

export const stats = command({
  name: "stats",
  summary: "Count decisions, corrections, and how pipelines ended.",
  examples: ["turnout stats", "turnout stats --json"],
  parameters: { json: flag("json", "Print the figures as JSON.") },
  run: onDemand(async () => (await import("./stats.js")).stats),
})
