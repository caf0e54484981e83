/** Codex's events say `default` in plan mode too. Only its transcript tells, at the start of each turn. */
import * as fs from "node:fs"
import * as Effect from "effect/Effect"

/** Inside a message's text the quotes would be escaped, so nothing that a user typed matches. */
const field = '"collaboration_mode_kind":'
const planning = `${field}"plan"`

const pieceBytes = 2 ** 16
const longestTurnBytes = 2 ** 23

/** Reads from the end, so the time doesn't grow with the session. */
const latestIsPlanning = (descriptor: number): boolean => {
  const { size } = fs.fstatSync(descriptor)
  const buffer = Buffer.allocUnsafe(pieceBytes + planning.length)
  for (let end = size; end > Math.max(0, size - longestTurnBytes); end -= pieceBytes) {
    const length = fs.readSync(descriptor, buffer, 0, buffer.length, Math.max(0, end - pieceBytes))
    const at = buffer.subarray(0, length).lastIndexOf(field)
    if (at >= 0) return buffer.toString("latin1", at, length).startsWith(planning)
  }
  return false
}

/** Whether the latest turn of a Codex transcript is in plan mode. One that can't be read is not. */
export const isInPlanMode = (transcript: string): Effect.Effect<boolean> =>
  Effect.try(() => {
    const descriptor = fs.openSync(transcript, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
    try {
      return latestIsPlanning(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
  }).pipe(Effect.orElseSucceed(() => false))
