/** A child process that is sent a line and prints a line. */
import { spawn } from "node:child_process"
import * as Effect from "effect/Effect"
import { CallError } from "../../domain/classifier/remote/CallError.js"
import { maxReplyBytes } from "../../domain/classifier/remote/CallPolicy.js"
import { startGroup } from "../base/processGroup.js"

export interface LineProcess {
  /** Sends a line, and gives the one line that is printed in return. */
  readonly exchange: (line: string) => Effect.Effect<string, CallError>
  readonly hasEnded: () => boolean
  /** The end of what it has written to stderr. */
  readonly stderr: () => string
  /** What it has printed that was not taken as an answer. */
  readonly unread: () => string
  /** Closes its input, and after `graceMs` kills it with all that it has started. */
  readonly stop: (graceMs: number) => Effect.Effect<void>
}

const keptOfStderr = 2000

/**
 * Lines have no ids, so a second line for one row would pass for the next row's answer. Such a line follows the first
 * at once, and is waited for: longest after the first few rows, where a habit shows.
 */
const quietMs = (exchanges: number): number => (exchanges <= 3 ? 50 : 1)

/** Python holds its output back when it writes to a pipe, and may not write UTF-8. */
const pythonSettings = { PYTHONUNBUFFERED: "1", PYTHONIOENCODING: "utf-8" }

const broken = (detail: string): CallError => new CallError({ fault: "broken", detail })

/** Starts it with no shell, as the leader of a process group. The caller must `stop` it. */
export const startProcess = (program: string, args: ReadonlyArray<string>, cwd?: string): Effect.Effect<LineProcess> =>
  Effect.sync(() => {
    const env = { ...pythonSettings, ...process.env }
    const { child, endGroup } = startGroup("SIGKILL", (options) => spawn(program, args, { ...options, cwd, env }))
    const changed = Effect.unsafeMakeLatch()
    let [stdout, stderr, exchanges] = ["", "", 0]
    let end: CallError | undefined

    const ended = (error: CallError): void => {
      end ??= error
      changed.unsafeOpen()
    }

    // Writing to a process that has died fails, and `close` then says why it died.
    child.stdin.on("error", () => {})
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stdout.length <= maxReplyBytes) stdout = (stdout + text).trimStart()
      changed.unsafeOpen()
    })
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-keptOfStderr)
    })
    child.on("error", ({ code }: NodeJS.ErrnoException) => ended(broken(`can't start ${program} (${code})`)))
    child.on("close", (code, signal) => {
      const how = signal === null ? `exited with code ${code}` : `was killed by ${signal}`
      ended(new CallError({ fault: "unavailable", detail: `the command ${how} before it answered` }))
    })

    const until = (isDone: () => boolean): Effect.Effect<void> =>
      Effect.suspend(() => {
        changed.unsafeClose()
        return isDone() || end !== undefined ? Effect.void : Effect.zipRight(changed.await, until(isDone))
      })

    const tooManyLines = broken("the command printed more than one line for a row; send all else to stderr")

    const exchange: LineProcess["exchange"] = (line) =>
      Effect.gen(function* () {
        if (stdout !== "") return yield* tooManyLines
        child.stdin.write(`${line}\n`)
        yield* until(() => stdout.includes("\n") || stdout.length > maxReplyBytes)
        yield* Effect.sleep(quietMs(++exchanges))
        const printed = stdout.trim()
        if (printed.includes("\n")) return yield* tooManyLines
        if (stdout.length > maxReplyBytes) return yield* broken("the command printed a line of over 8 MB")
        // A process that dies in the middle of a line may leave one label as the start of another.
        if (end !== undefined && !stdout.includes("\n")) return yield* end
        stdout = ""
        return printed
      })

    const endsWithin = (ms: number): Effect.Effect<void> =>
      Effect.ignore(Effect.timeout(Effect.interruptible(until(() => false)), ms))

    const stop: LineProcess["stop"] = (graceMs) =>
      Effect.gen(function* () {
        child.stdin.end()
        yield* endsWithin(graceMs)
        endGroup()
        yield* endsWithin(1000)
        for (const pipe of child.stdio) pipe?.destroy()
      })

    return { exchange, hasEnded: () => end !== undefined, stderr: () => stderr, unread: () => stdout, stop }
  })
