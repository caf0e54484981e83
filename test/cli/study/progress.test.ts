import { expect, it } from "@effect/vitest"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { terminalObserver } from "../../../src/cli/study/progress.js"
import { noUsage } from "../../../src/domain/classifier/remote/Reply.js"
import { inProcess } from "../../../src/services/study/Backend.js"

it.effect("a log gets a line every ten seconds, at a rate that leaves out the training before the first row", () =>
  Effect.gen(function* () {
    const lines = []
    const console = yield* Console.consoleWith(Effect.succeed)
    const { onResult } = yield* terminalObserver({ sides: [{ backend: inProcess, rounds: [{ rows: Array(100) }] }] })
    yield* TestClock.adjust("5 minutes")
    yield* onResult({ reply: { usage: noUsage } }, inProcess).pipe(
      Effect.zipRight(TestClock.adjust("1 second")),
      Effect.repeatN(24),
      Console.withConsole({ ...console, error: (line) => Effect.sync(() => lines.push(line)) }),
    )
    expect(lines).toEqual([expect.stringContaining("11/100  1.1/s"), expect.stringContaining("21/100  1.1/s")])
  }),
)
