import type { Run } from "./Run.js"
import type { State } from "./Session.js"

const markOf = (run: Run, stage: string, skipped: boolean): string => {
  if (skipped) return "–"
  return "unchecked" in (run.proofs?.[stage] ?? {}) ? "?" : "✓"
}

/** `DEV ✓  REVIEW ●  TEST ○`, with the given mark on the current stage. A skipped stage gets `–`, an unchecked one `?`. */
export const progressOf = (run: Run, mark = "●"): string =>
  [
    ...run.done.map(({ stage, skipped }) => `${stage} ${markOf(run, stage, skipped)}`),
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
    case "ACTIVE": {
      const { run } = state
      const remarks = [run.round > 1 && `round ${run.round}`, run.approval === "awaited" && "awaiting approval"]
      return [run.pipeline, progressOf(run), ...remarks].filter(Boolean).join("  ")
    }
    case "COMPLETE": {
      const passMark = markOf(state.run, state.run.stage, state.lastSkipped)
      return `${state.run.pipeline}  ${progressOf(state.run, state.outcome === "passed" ? passMark : "✗")}`
    }
  }
}
