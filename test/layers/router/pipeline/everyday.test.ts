/** What a day's work asks of the router: background tasks, the final answer, interrupts, forks and kept text. */
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as TestClock from "effect/TestClock"
import { hostIds, hosts } from "../../../../src/domain/router/hosts/Host.js"
import {
  Classifier,
  type Decision,
  FaultLogLayers,
  PipelineControllerLayers,
  RouterSettingsLayers,
  SessionStore,
  SessionStoreLayers,
  StatsStoreLayers,
} from "../../../../src/effect.js"
import { pipelineIds, pipelines } from "../../../../src/index.js"
import { conversation, report, stageOf, stats, test, textOf } from "../../../support/conversation.js"
import { npmProject, receipt } from "../../../support/receipts.js"

const rules = { strategy: "rules" } as const
const sure = { strategy: "cascade", thresholds: { cascade: 0 } } as const
const asksForAnswer = /what changed, and what was checked/
const json = '{"fixed":true}'

test("a handover goes on quietly, and only a reminder insists", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    expect((yield* talk.reply(report("DEV pass"))).output).toEqual({ systemMessage: expect.any(String) })
    expect((yield* talk.reply("Done.")).output).toMatchObject({ insists: true })
  }))

test("a pending wake-up spares the agent the reminder, and holds no handover", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    expect(yield* talk.reply("I will look again when the build is done.", { pending: "wake-up" })).toEqual({
      output: null,
    })
    expect(stageOf(yield* talk.reply(report("DEV pass"), { pending: "wake-up" }))).toBe("REVIEW")
  }))

describe("the user's answer", () => {
  for (const id of pipelineIds.filter((id) => pipelines[id].stages.length > 1)) {
    test(`is asked for by the last brief of ${id}, and by every reminder`, (talk) =>
      Effect.gen(function* () {
        let answer = yield* talk.type(`[pipeline:${id}]`)
        for (const stage of pipelines[id].stages.slice(0, -1)) {
          expect(textOf(yield* talk.reply("Done."))).toMatch(asksForAnswer)
          answer = yield* talk.reply(report(`${stage} pass`))
        }
        expect(textOf(answer)).toMatch(asksForAnswer)
        expect(textOf(answer)).toContain("exact form")
      }))
  }

  test("is asked for by a check of the last round, whose failure would end the turn", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      const asked = yield* Effect.forEach(["DEV pass", "REVIEW fail", "DEV pass", "REVIEW fail", "DEV pass"], (line) =>
        Effect.map(talk.reply(report(line)), (answer) => asksForAnswer.test(textOf(answer))),
      )
      expect(asked).toEqual([false, true, false, true, true])
    }))

  for (const prompt of ["fix the typo", "[pipeline:fix]", "[pipeline:review-only]", "[pipeline:docs-only]", "hmm"]) {
    test(
      `in an exact form is the only reply to "${prompt}"`,
      (talk) =>
        Effect.gen(function* () {
          expect(textOf(yield* talk.type(prompt))).toContain("exact form")
          yield* talk.edit(2, "main.ts")
          expect((yield* talk.reply(json)).output).toBeNull()
          expect(yield* talk.status).not.toBe("ACTIVE")
        }),
      rules,
    )
  }

  test(
    "needs no report in a one-stage pipeline that the router started",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("fix the typo"))).not.toContain("[turnout: DEV")
        yield* talk.edit(2, "main.ts")
        expect(yield* talk.reply("Mended. Anything else?")).toEqual({
          output: null,
          notice: "turnout: fix complete: 1 file",
        })
      }),
    rules,
  )

  test(
    "in an exact form comes last in a longer pipeline, and the receipt is still seen",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("[pipeline:quick-dev] answer in JSON only")
        yield* talk.reply(report("DEV pass"))
        yield* talk.reply(report("REVIEW pass"))
        expect(textOf(yield* talk.reply(json))).toContain("send only the turnout lines")
        const closing = yield* talk.reply(`${yield* receipt(true)}\n[turnout: TEST pass]`)
        expect(closing.notice).toContain("npm test passed")
        expect(textOf(closing)).toContain("reply in that form alone")
        expect(yield* talk.reply(json)).toEqual({ output: null })
      }),
    { files: npmProject },
  )
})

describe.each(hostIds)("in %s", (host) => {
  test(
    "a tagged quick-dev that passes each stage is told at most 2,000 characters, and how to report once",
    (talk) =>
      Effect.gen(function* () {
        const checkCommand = '"/Users/a-person-with-a-long-name/.turnout/bin/turnout" check'
        const texts = [
          yield* talk.type("[pipeline:quick-dev] mend the total", { checkCommand }),
          yield* talk.reply(report("DEV pass"), { checkCommand }),
          yield* talk.reply(report("REVIEW pass"), { checkCommand }),
        ].map(textOf)
        expect(texts.join("").length).toBeLessThanOrEqual(2000)
        expect(texts.map((text) => text.includes("[turnout: wait]"))).toEqual([true, false, false])
        expect(texts[2]).toContain(checkCommand)
      }),
    { host, files: npmProject },
  )

  test(
    "no stop is held past a cap that nothing resets, and none is blocked past any",
    (talk) =>
      Effect.gen(function* () {
        const { blockCap, toolCallResetsCap } = hosts[host]
        yield* talk.type("[pipeline:full]")
        const replies = pipelines.full.stages.flatMap((stage) => [`No word of ${stage}.`, report(`${stage} pass`)])
        const outputs = yield* Effect.forEach(replies, (reply) => Effect.map(talk.reply(reply), ({ output }) => output))
        expect(outputs.slice(0, 7)).not.toContain(null)
        expect(outputs.slice(blockCap).filter((output) => (toolCallResetsCap ? output?.insists : output))).toEqual([])
      }),
    { host },
  )
})

test("how to report is said again after a compaction, and after an interrupt", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    yield* talk.type("use the helper")
    expect(textOf(yield* talk.reply(report("DEV pass")))).toContain("[turnout: wait]")
    expect(textOf(yield* talk.context("compacted"))).toContain("[turnout: wait]")
  }))

describe("a second prompt before the first stop", () => {
  const docs = "update the README with the install steps"

  test(
    "gets its brief again, and counts as no correction",
    (talk) =>
      Effect.gen(function* () {
        const first = yield* talk.type(docs)
        expect(textOf(yield* talk.type(`${docs}, please`))).toBe(textOf(first))
        expect(stageOf(yield* talk.type("fix the crash when the cart is empty"))).toBe("DEV")
        expect((yield* stats("own")).corrections).toBeUndefined()
      }),
    sure,
  )

  test(
    "gets the table again, until a stop shows that it arrived",
    (talk) =>
      Effect.gen(function* () {
        const table = textOf(yield* talk.type("build a shop"))
        expect(textOf(yield* talk.type("build a shop"))).toBe(table)
        yield* talk.reply("Which kind?")
        expect(textOf(yield* talk.type("build a shop")).length).toBeLessThan(300)
      }),
    { strategy: "cascade", thresholds: { cascade: 1 } },
  )

  test(
    "leaves the running pipeline where it starts nothing",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash when the cart is empty")
        expect(yield* talk.type("what does this function do?")).toEqual({ output: null })
        expect(stageOf(yield* talk.reply(report("DEV pass")))).toBe("REVIEW")
        expect(yield* talk.type(docs)).toEqual({ output: null })
      }),
    sure,
  )

  test(
    "is ignored by a tagged pipeline",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("[pipeline:standard]")
        expect(yield* talk.type(docs)).toEqual({ output: null })
      }),
    sure,
  )

  test(
    "is ignored under the rules, as their specification says",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash")
        expect(yield* talk.type("fix the typo")).toEqual({ output: null })
      }),
    rules,
  )

  test("is read in the light of the same reply as the first", (talk) =>
    Effect.gen(function* () {
      yield* talk.reply("Want me to fix it?")
      yield* talk.type("yes")
      const kept = yield* (yield* SessionStore).turn(talk.sessionId)
      expect(Option.getOrThrow(kept).assistant_message).toBe("Want me to fix it?")
    }))
})

describe("a session's end", () => {
  for (const [reason, status] of [
    ["cleared", "IDLE"],
    ["closed", "ACTIVE"],
  ] as const) {
    test(`removes its text, and leaves a ${reason} session ${status}`, (talk) =>
      Effect.gen(function* () {
        yield* talk.type("[pipeline:quick-dev] my own words")
        expect(yield* talk.end(reason)).toEqual({ output: null })
        expect(yield* (yield* SessionStore).turn(talk.sessionId)).toEqual(Option.none())
        expect(yield* talk.status).toBe(status)
      }))
  }

  test("that is never reported is made up for after a quiet day, by any other session's prompt", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev] my own words")
      yield* TestClock.adjust("25 hours")
      yield* (yield* conversation("codex", "other")).type("hello")
      expect(yield* (yield* SessionStore).turn(talk.sessionId)).toEqual(Option.none())
      expect(yield* talk.status).toBe("ACTIVE")
    }))
})

describe("a fork", () => {
  test("goes on with its parent's pipeline, and leaves the parent as it was", (parent) =>
    Effect.gen(function* () {
      yield* parent.type("[pipeline:quick-dev]")
      yield* parent.reply(report("DEV pass"))
      const before = yield* parent.session
      const fork = yield* conversation("codex", "fork")
      expect(stageOf(yield* fork.context("resumed", { isFork: true, parentId: parent.sessionId }))).toBe("REVIEW")
      expect(stageOf(yield* fork.reply(report("REVIEW pass")))).toBe("TEST")
      expect(yield* parent.session).toBe(before)
    }))

  for (const [prompt, stage] of [
    ["go on", "REVIEW"],
    ["fix the typo", "REVIEW"],
    ["[pipeline:ui-only]", "DESIGN"],
    ["[pipeline:cancel]", undefined],
  ] as const) {
    test(
      `whose parent is named only at the first stop is at ${stage} after "${prompt}"`,
      (parent) =>
        Effect.gen(function* () {
          yield* parent.type("[pipeline:quick-dev]")
          yield* parent.reply(report("wait"))
          const fork = yield* conversation("codex", "fork")
          yield* fork.context("resumed", { isFork: true })
          yield* fork.type(prompt)
          expect(stageOf(yield* fork.reply(report("DEV pass"), { findParent: () => parent.sessionId }))).toBe(stage)
          yield* fork.reply("Done.", { findParent: () => expect.fail("the transcript is read only once") })
        }),
      rules,
    )
  }
})

test("making stages may be reported together, and a check passes only after its brief", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:standard]")
    const everything = report(...pipelines.standard.stages.map((stage) => `${stage} pass`))
    expect(stageOf(yield* talk.reply(everything))).toBe("REVIEW")
    expect(stageOf(yield* talk.reply(everything))).toBe("TEST")
    expect((yield* talk.reply(everything)).output).toBeNull()
  }))

test("a review that the agent routed itself is not asked for twice", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("look this over")
    expect(yield* talk.reply(report("route review-only", "REVIEW pass"))).toEqual({
      output: null,
      notice: "turnout: review-only complete",
    })
  }))

it.effect("three failures of the remote layer in a row get one line, once a session", () => {
  const calls = [..."ffaffffafff"]
  const unsure: Decision = { pipeline: "chat", confidence: 0, source: "main-agent", matchedRule: "model" }
  const classify = () =>
    Effect.sync(
      (): Decision => ({
        ...unsure,
        ...(calls.shift() === "f" ? { remoteFailure: "down" } : { remoteWasUnsure: true }),
      }),
    )
  const router = PipelineControllerLayers.layer.pipe(
    Layer.provideMerge(SessionStoreLayers.layerMemory),
    Layer.provide([
      Layer.succeed(Classifier, { classify }),
      StatsStoreLayers.layerMemory(),
      FaultLogLayers.layerMemory,
      RouterSettingsLayers.layer({ remote: { backend: "jev" } }),
    ]),
  )
  return Effect.gen(function* () {
    const talk = yield* conversation()
    const answers = yield* Effect.replicateEffect(talk.type("hmm"), 11)
    expect(answers.flatMap(({ notice }, index) => (notice ? [index] : []))).toEqual([5])

    // A prompt that the running pipeline ignores is not sent.
    calls.push("a")
    yield* talk.type("[pipeline:quick-dev]")
    yield* talk.type("hmm")
    expect(calls).toEqual(["a"])
  }).pipe(Effect.provide(router))
})
