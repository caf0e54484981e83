/** When to give up on a backend, so that a wrong setting or a dead server doesn't cost a whole study. */

import type { Localised } from "../../base/text/Language.js"
import { type CallError, type CallFault, isRefusal } from "../../classifier/remote/CallError.js"
import { failedInARow, failureText } from "./wording.js"

export interface Health {
  /** Whether the backend has answered at all, now or in a run whose answers are cached. */
  readonly proven: boolean
  readonly failuresInARow: number
  /** The turns of those failures, plain refusals aside. One odd turn fails in every arm and repeat. */
  readonly failedTurns: ReadonlySet<string>
}

export const untried: Health = { proven: false, failuresInARow: 0, failedTurns: new Set() }
export const healthy: Health = { ...untried, proven: true }

/** No other row would fare better after one of these. */
const fatalFaults: ReadonlyArray<CallFault> = ["unauthorized", "not-found", "unreachable", "broken", "cache-failed"]

const patience = { calls: 32, turnsUntilProven: 3 }

/** A refusal says something of its row alone. Until a first answer, it may be of the settings or the network too. */
export const afterFailure = (health: Health, error: CallError, turnId: string): Health =>
  health.proven && isRefusal(error)
    ? health
    : {
        ...health,
        failuresInARow: health.failuresInARow + 1,
        failedTurns: error.fault === "refused" ? health.failedTurns : new Set([...health.failedTurns, turnId]),
      }

const isHopeless = ({ proven, failuresInARow, failedTurns }: Health): boolean =>
  failuresInARow >= patience.calls || (!proven && failedTurns.size >= patience.turnsUntilProven)

/** Why the run stops after this failure, which `health` already counts; undefined where it goes on. */
export const reasonToStop = (health: Health, error: CallError, expectsRefusals: boolean): Localised | undefined => {
  // This is how Jev answers a model's name that it doesn't know.
  const isUnknownModel = error.fault === "invalid" && !health.proven && !expectsRefusals
  if (fatalFaults.includes(error.fault) || isUnknownModel) return failureText(error)
  return isHopeless(health) ? failedInARow(health.failuresInARow, error) : undefined
}
