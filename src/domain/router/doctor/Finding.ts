import type { Fault } from "./Fault.js"

/** A `problem` is there now. A `note` is worth knowing, or is over. */
export interface Finding {
  readonly level: "ok" | "note" | "problem"
  readonly text: string
  /** How to mend it. */
  readonly remedy?: string | undefined
}

export const ok = (text: string, remedy?: string): Finding => ({ level: "ok", text, remedy })
export const note = (text: string, remedy?: string): Finding => ({ level: "note", text, remedy })
export const problem = (text: string, remedy: string): Finding => ({ level: "problem", text, remedy })

const marks = { ok: "✓", note: "!", problem: "✗" }

export const findingText = ({ level, text, remedy }: Finding): string =>
  `${marks[level]} ${text}${remedy ? `\n    ${remedy}` : ""}`

const shownMillis = 7 * 24 * 60 * 60 * 1000
const mostShown = 10

const remedies: Readonly<Record<Fault["area"], string>> = {
  event: "Those events went through unrouted. If it goes on, run turnout install again.",
  config: "The hook went on without that setting.",
  state: "The agent went on without its pipeline.",
  stats: "Routing went on, with the default threshold.",
  model: "The agent got the table. Install the package again.",
  remote: "The agent got the table. Check the key, server and model, or set the remote layer to off.",
  bug: "This is a fault in turnout; please report it.",
}

/** The last week's faults, each kind once, the latest first. */
export const faultFindings = (faults: ReadonlyArray<Fault>, now: number): ReadonlyArray<Finding> => {
  const kinds = new Map<string, { readonly latest: Fault; readonly times: number }>()
  for (const fault of faults.filter(({ at }) => Math.abs(now - at) < shownMillis).toReversed()) {
    const { latest = fault, times = 0 } = kinds.get(fault.message) ?? {}
    kinds.set(fault.message, { latest, times: times + 1 })
  }
  if (kinds.size === 0) return [ok("the hook logged nothing in the last week")]
  return [...kinds.values()].slice(0, mostShown).map(({ latest, times }) => {
    const when = `${new Date(latest.at).toISOString().slice(0, 16).replace("T", " ")} UTC`
    return note(
      `the hook logged a fault ${times === 1 ? "at" : `${times} times, last at`} ${when}: ${latest.message}`,
      remedies[latest.area],
    )
  })
}
