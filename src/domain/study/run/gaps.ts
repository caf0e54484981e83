import { firstFew } from "../../base/text/counted.js"
import type { Row } from "../record/Row.js"

/** A line for each reason that rows have no answer, with the first of them, so that a user knows what to mend. */
export const gapsIn = (rows: ReadonlyArray<Row>): ReadonlyArray<string> => {
  const idsByReason = new Map<string, Set<string>>()
  for (const { turn_id, arms } of rows) {
    for (const outcome of Object.values(arms).flat()) {
      if (outcome.status === "answered" || outcome.reason === undefined) continue
      idsByReason.set(outcome.reason, (idsByReason.get(outcome.reason) ?? new Set<string>()).add(turn_id))
    }
  }
  return [...idsByReason].map(([reason, ids]) => `no answer for ${firstFew([...ids])}: ${reason}`)
}
