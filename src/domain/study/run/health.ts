/** When to give up on a backend, so that a wrong setting or a dead server doesn't cost a whole study. */
import type { CallError } from "../../remote/CallError.js"
import type { Localised } from "../../text/Language.js"
import { failureText } from "./failureText.js"

export interface Health {
  /** Whether the backend has answered at all, now or in a run whose answers are cached. */
  readonly proven: boolean
  readonly failuresInARow: number
}

export const untried: Health = { proven: false, failuresInARow: 0 }
export const healthy: Health = { proven: true, failuresInARow: 0 }

const patience = { untried: 3, proven: 32 }

/** Whether a failure says something of its row alone. Until a first answer, a vague one may be the settings' fault. */
const isAboutRow = ({ fault }: CallError, { proven }: Health): boolean =>
  fault === "refused" || (proven && (fault === "invalid" || fault === "unusable"))

export const afterFailure = (health: Health, error: CallError): Health =>
  isAboutRow(error, health) ? health : { ...health, failuresInARow: health.failuresInARow + 1 }

/** Why the run stops after this failure, which `health` already counts; undefined where it goes on. */
export const reasonToStop = (health: Health, error: CallError, expectsRefusals: boolean): Localised | undefined => {
  const why = failureText(error)
  switch (error.fault) {
    case "unauthorized":
    case "not-found":
    case "unreachable":
    case "cache-failed":
      return why
    default:
      // This is how Jev answers a model's name that it doesn't know.
      if (error.fault === "invalid" && !health.proven && !expectsRefusals) return why
      return health.failuresInARow >= (health.proven ? patience.proven : patience.untried)
        ? {
            en: `${health.failuresInARow} calls in a row failed, the last with: ${why.en}`,
            zh: `连续 ${health.failuresInARow} 次调用失败，最后一次：${why.zh}`,
          }
        : undefined
  }
}
