import type { Run } from "./Run.js"
import type { State } from "./Session.js"

/** `DEV ✓  REVIEW ●  TEST ○`, with the given mark on the current stage. A skipped stage gets a dash. */
export const progressOf = (run: Run, mark = "●"): string =>
  [
    ...run.done.map(({ stage, skipped }) => `${stage} ${skipped ? "–" : "✓"}`),
    `${run.stage} ${mark}`,
    ...run.ahead.map((stage) => `${stage} ○`),
  ].join("  ")

/** One line for a host's status bar; empty where there is nothing to show. */
export const statusLine = (state: State): string => {
  switch (state.status) {
    case "IDLE":
      return ""
    case "CANCELLED":
      return "routing paused"
    case "ACTIVE":
      return `${state.run.pipeline}  ${progressOf(state.run)}${state.run.round > 1 ? `  round ${state.run.round}` : ""}`
    case "COMPLETE": {
      const passMark = state.lastSkipped ? "–" : "✓"
      return `${state.run.pipeline}  ${progressOf(state.run, state.outcome === "passed" ? passMark : "✗")}`
    }
  }
}
