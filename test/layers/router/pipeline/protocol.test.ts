import { describe, expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as TestClock from "effect/TestClock"
import { SessionStore } from "../../../../src/effect.js"
import { pipelineIds, pipelines } from "../../../../src/index.js"
import { report, stageOf, stats, type Talk, test, textOf } from "../../../support/conversation.js"

const rules = { strategy: "rules" } as const

describe.each(["claude", "codex", "gemini"] as const)("in %s", (host) => {
  for (const id of pipelineIds.slice(1)) {
    for (const prompt of ["do it", "請開始"]) {
      test(
        `${id} runs to its end after "${prompt}"`,
        (talk) =>
          Effect.gen(function* () {
            let answer = yield* talk.type(`[pipeline:${id}] ${prompt}`)
            let replies = ""
            for (const stage of pipelines[id].stages) {
              expect(stageOf(answer)).toBe(stage)
              expect(/通過條件/.test(textOf(answer))).toBe(prompt === "請開始")
              expect(textOf(answer).length).toBeLessThan(1500)
              replies = `${host === "gemini" ? `${replies}\n` : ""}[turnout: ${stage} pass]`
              answer = yield* talk.reply(replies)
            }
            expect(answer).toEqual({ output: null, notice: expect.stringMatching(/complete|完成/) })
            expect(yield* talk.status).toBe("COMPLETE")
          }),
        { host },
      )
    }
  }

  test(
    "the table stays under 2,000 characters",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("x ".repeat(100_000), { planMode: true })).length).toBeLessThan(2000)
      }),
    { host, strategy: "cascade" },
  )
})

describe("a failed check", () => {
  test("goes back to DEV and through every check again, for three rounds", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      yield* talk.reply(report("DEV pass"))
      expect(textOf(yield* talk.reply(report("REVIEW pass", "TEST fail")))).toContain("round 2/3: TEST failed")
      expect(stageOf(yield* talk.reply(report("DEV pass")))).toBe("REVIEW")
      expect(textOf(yield* talk.reply(report("REVIEW fail")))).toContain("round 3/3: REVIEW failed")
      expect(yield* talk.reply(report("DEV pass", "REVIEW fail"))).toEqual({
        output: null,
        notice: "turnout: quick-dev failed at REVIEW after 3 rounds",
      })
      expect((yield* stats("own")).pipelines).toEqual({ "quick-dev": { started: 1, failed: 1, failed_checks: 3 } })
    }))

  test("with no DEV before it ends with the findings", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:review-only]")
      expect(yield* talk.reply(report("REVIEW fail"))).toEqual({
        output: null,
        notice: "turnout: review-only ended with findings",
      })
    }))
})

describe("a skip", () => {
  test("moves on, and the user sees its reason as plain text", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("mend it")
      const answer = yield* talk.reply(report("route quick-dev", "DEV pass", "REVIEW skip nothing \u001b changed"))
      expect(stageOf(answer)).toBe("TEST")
      expect(answer.notice).toContain("REVIEW skipped: nothing \\u001b changed")
    }))

  test("is refused in a tagged pipeline, as is an overrule", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      const answer = yield* talk.reply(report("route fix", "DEV skip no need"))
      expect(textOf(answer)).toMatch(/quick-dev.*skip of DEV was refused.*can't be skipped/s)
      expect(stageOf(answer)).toBe("DEV")
    }))
})

describe("with no report", () => {
  test(
    "an untagged pipeline gets one reminder, then lapses",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash")
        expect(textOf(yield* talk.reply(report("TEST pass")))).toContain("only reminder")
        expect(yield* talk.reply("Done.")).toEqual({ output: null, notice: "turnout: quick-dev lapsed at DEV" })
        expect(stageOf(yield* talk.type("fix the typo"))).toBe("DEV")
      }),
    rules,
  )

  test("a tagged one stays, says how to leave, and still takes its report later", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      yield* talk.reply("Done.")
      expect(yield* talk.reply("Done.")).toEqual({
        output: null,
        notice: expect.stringContaining("[pipeline:chat] leaves it"),
      })
      yield* talk.type("go on")
      expect(stageOf(yield* talk.reply(report("DEV pass")))).toBe("REVIEW")
    }))

  for (const reply of ["Which file?", report("wait")]) {
    test(
      `${JSON.stringify(reply)} is let through, and the stage is owed in the next turn`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("fix the crash")
          yield* talk.edit(1, "log.ts")
          expect(yield* talk.reply(reply)).toEqual({ output: null })
          expect(yield* talk.type("main.ts")).toEqual({ output: null })
          yield* talk.edit(1, "main.ts")
          expect(textOf(yield* talk.reply("Done."))).toContain("only reminder")
        }),
      rules,
    )
  }

  test(
    "after an interrupt nothing nags, and a closing offer doesn't keep the pipeline alive",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash")
        yield* talk.type("actually, what time is it in Taipei")
        expect((yield* talk.reply("Nine. Anything else?")).output).toBeNull()
        expect(yield* talk.status).toBe("IDLE")
      }),
    rules,
  )
})

test("no stop is blocked while a background subagent runs, and the brief comes after it", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    expect(yield* talk.reply(report("DEV pass"), { pending: "subagent" })).toEqual({
      output: null,
      notice: expect.stringContaining("REVIEW waits for a background subagent"),
    })
    yield* talk.type("<task-notification>done</task-notification>")
    expect(textOf(yield* talk.reply("The build is done."))).toContain("REVIEW: Read the whole change")
  }))

test("a subagent left running is named at each stop that it holds, with the tag that goes on", (talk) =>
  Effect.gen(function* () {
    const held = { output: null, notice: expect.stringContaining("[pipeline:quick-dev] goes on now") }
    yield* talk.type("[pipeline:quick-dev]")
    expect(yield* talk.reply(report("DEV pass"), { pending: "subagent" })).toEqual(held)
    yield* talk.type("and now?")
    expect(yield* talk.reply("It runs on port 3000.", { pending: "subagent" })).toEqual(held)
    expect(stageOf(yield* talk.type("[pipeline:quick-dev]"))).toBe("REVIEW")
  }))

test("a tagged pipeline that closing offers hold for three prompts says how to leave, and is still owed", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    for (const notice of [
      undefined,
      undefined,
      undefined,
      "turnout: quick-dev is waiting at DEV; [pipeline:chat] leaves it",
    ]) {
      expect(yield* talk.reply("Anything else?")).toEqual({ output: null, notice })
      yield* talk.type("what about the other thing?")
    }
    expect(textOf(yield* talk.reply("Done."))).toContain("only reminder")
  }))

test(
  "a brief that Claude Code's cap may have swallowed is given again in the next turn",
  (talk) =>
    Effect.gen(function* () {
      yield* talk.type("build it")
      yield* talk.reply(report("route full"))
      for (const stage of pipelines.full.stages.slice(0, -1)) yield* talk.reply(report(`${stage} pass`))
      yield* talk.type("go on")
      expect(textOf(yield* talk.reply("Where was I."))).toContain("DOCS: Write")
    }),
  { host: "claude" },
)

describe("in plan mode", () => {
  test(
    "the agent gets the table, nothing starts, and the approved plan counts as PLAN and ARCH",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("implement login", { planMode: true }))).toContain("Pipeline router")
        expect(yield* talk.reply(report("route standard"), { planMode: true })).toEqual({ output: null })
        expect(yield* talk.status).toBe("IDLE")
        expect(stageOf(yield* talk.reply(report("route standard", "DEV pass")))).toBe("REVIEW")
      }),
    rules,
  )

  test("a tag starts its pipeline, but no stop is blocked", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:full]", { planMode: true })
      expect(yield* talk.reply("Here is the plan.", { planMode: true })).toEqual({ output: null })
      yield* talk.type("Implement the plan.")
      expect(stageOf(yield* talk.reply("Starting."))).toBe("DESIGN")
    }))

  test("an approval is good for one turn only", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("think about it", { planMode: true })
      yield* talk.type("thanks")
      expect(stageOf(yield* talk.type("[pipeline:standard]"))).toBe("PLAN")
    }))
})

describe("a correction", () => {
  const corrected = Effect.map(stats("rules"), ({ recentWindow = [] }) =>
    recentWindow.map((row) => Object(row).corrected),
  )

  for (const [name, move, expected] of [
    ["the agent's overrule", (talk: Talk) => talk.reply(report("route standard")), [true]],
    ["the agent's route chat", (talk: Talk) => talk.reply(report("route chat")), [true]],
    ["the user's cancel", (talk: Talk) => talk.type("[pipeline:cancel]"), [true]],
    ["another tag", (talk: Talk) => talk.type("[pipeline:full]"), [true, false]],
    ["not the same tag", (talk: Talk) => talk.type("[pipeline:quick-dev]"), [false, false]],
    ["not the agent's agreement", (talk: Talk) => talk.reply(report("route quick-dev", "DEV pass")), [false]],
  ] as const) {
    test(
      `is ${name}`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("fix the crash")
          yield* move(talk)
          expect(yield* corrected).toEqual(expected)
        }),
      rules,
    )
  }

  test(
    "is not a tag after the end, and a prompt left to the agent adds no row",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("hmm"))).toContain("Pipeline router")
        yield* talk.type("fix the typo")
        yield* talk.reply(report("DEV pass"))
        yield* talk.type("[pipeline:full]")
        expect((yield* stats("rules")).recentWindow).toMatchObject([
          { layer: 2, corrected: false },
          { layer: 1, corrected: false },
        ])
      }),
    rules,
  )

  test(
    "of ten sure chats moves the threshold",
    (talk) =>
      Effect.gen(function* () {
        for (let turn = 0; turn < 10; turn++) {
          expect(yield* talk.type("can you mend it?")).toEqual({ output: null })
          yield* talk.reply(report("route fix", "DEV pass"))
        }
        expect(yield* talk.type("show me the log")).toEqual({ output: null })
      }),
    rules,
  )
})

describe("under cascade", () => {
  const unsure = { strategy: "cascade", thresholds: { cascade: 1 } } as const

  test(
    "the table comes once and after each compaction, and otherwise one line with the hint",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("build a shop"))).toMatch(/Pipeline router.*Local guess: [a-z-]+\.$/s)
        yield* talk.reply("Which kind?")
        expect(textOf(yield* talk.type("build a blog"))).toMatch(
          /^turnout: pick a pipeline from the table above.*Local guess: [a-z-]+\.$/,
        )
        yield* talk.context("compacted")
        expect(textOf(yield* talk.type("build a wiki"))).toContain("Pipeline router")
      }),
    unsure,
  )

  test(
    "a heavy pipeline is never started unasked, however sure the model is",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("use TDD: write a failing test first, then the parser"))).toContain(
          "Local guess: test-first",
        )
        expect(stageOf(yield* talk.type("update the README with the install steps"))).toBe("DOCS")
        yield* talk.reply(report("route chat"))
        expect((yield* stats("own")).recentWindow).toMatchObject([{ layer: 2, source: "model", corrected: true }])
        expect(yield* stats("rules")).toEqual({})
      }),
    { strategy: "cascade", thresholds: { cascade: 0 } },
  )
})

describe("a long session", () => {
  for (const change of ["resumed", "compacted"] as const) {
    test(`is told where it stands once ${change}`, (talk) =>
      Effect.gen(function* () {
        expect(yield* talk.context(change)).toEqual({ output: null })
        yield* talk.type("[pipeline:quick-dev]")
        yield* talk.reply(report("DEV pass"))
        expect(textOf(yield* talk.context(change))).toMatch(/DEV ✓ {2}REVIEW ● {2}TEST ○.*REVIEW: Read/s)
      }))
  }

  test(
    "in Gemini CLI is told with the prompt after a compression, once",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("[pipeline:quick-dev]")
        expect(yield* talk.context("compacting")).toEqual({ output: null })
        expect(stageOf(yield* talk.type("go on"))).toBe("DEV")
        expect(yield* talk.type("go on")).toEqual({ output: null })
      }),
    { host: "gemini" },
  )

  test("keeps the previous turn without our markers, through a reset", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:fix] mend it")
      yield* talk.reply("Mended. Want docs too?\n[turnout: DEV pass]")
      yield* talk.type("<task-notification>x</task-notification>")
      expect(yield* (yield* SessionStore).turn(talk.sessionId)).toEqual(
        Option.some({ user_message: "mend it", assistant_message: "Mended. Want docs too?" }),
      )
    }))
})

describe("a team's process", () => {
  const processes = [
    { pipelines: { fix: { stages: ["DEV", "TEST"] } }, briefs: { TEST: "Run `make check`." } },
    { pipelines: { fix: { stages: ["DOCS"] } }, briefs: { TEST: "Run npm test.", DOCS: "Follow STYLE.md." } },
  ] as const

  test(
    "changes the stages and briefs, the repository's before the user's",
    (talk) =>
      Effect.gen(function* () {
        expect(textOf(yield* talk.type("mend it"))).toContain("| fix | DEV TEST |")
        expect(textOf(yield* talk.reply(report("route fix", "DEV pass")))).toContain("TEST: Run `make check`.")
      }),
    { processes },
  )

  test(
    "is given to the agent before its stage can pass",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("write it up")
        expect(textOf(yield* talk.reply(report("route docs-only", "DOCS pass")))).toContain("DOCS: Follow STYLE.md.")
        expect((yield* talk.reply(report("DOCS pass"))).notice).toContain("complete")
      }),
    { processes },
  )
})

test("an unknown tag tells the user the valid ones, and a slash command is not routed", (talk) =>
  Effect.gen(function* () {
    const answer = yield* talk.type("[pipeline:quik] go")
    expect(answer.notice).toContain(pipelineIds.join(", "))
    expect(textOf(answer)).toContain("Pipeline router")
    expect(yield* talk.type("/review [pipeline:full]")).toEqual({ output: null })
  }))

test("the same tag after the end, or after a cancel, starts afresh", (talk) =>
  Effect.gen(function* () {
    for (const ending of [
      Effect.forEach(["DEV", "REVIEW", "TEST"], (stage) => talk.reply(report(`${stage} pass`))),
      talk.type("[pipeline:cancel]"),
    ]) {
      yield* talk.type("[pipeline:quick-dev]")
      yield* ending
      expect(stageOf(yield* talk.type("[pipeline:quick-dev]"))).toBe("DEV")
    }
  }))

test("a clock that was set back doesn't silence the session", (talk) =>
  Effect.gen(function* () {
    yield* TestClock.setTime(3_600_000)
    yield* talk.type("hello")
    yield* TestClock.setTime(0)
    expect(stageOf(yield* talk.type("[pipeline:fix]"))).toBe("DEV")
  }))

for (const [name, reply, more] of [
  ["closing offers", "Anything else?", {}],
  ["a subagent in the background", "Done.", { pending: "subagent" }],
] as const) {
  test(
    `${name} can't hold an untagged pipeline for more than three prompts`,
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash")
        for (const status of ["ACTIVE", "ACTIVE", "ACTIVE", "IDLE"]) {
          yield* talk.edit(1, "main.ts")
          expect((yield* talk.reply(reply, more)).output).toBeNull()
          expect(yield* talk.status).toBe(status)
          yield* talk.type("what about the other thing?")
        }
      }),
    rules,
  )
}

test(
  "a slash command between a question and its answer leaves the stage owed",
  (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      yield* talk.reply("Which file?")
      yield* talk.type("/cost")
      yield* talk.type("main.ts")
      expect(textOf(yield* talk.reply("Done."))).toContain("only reminder")
    }),
  rules,
)

for (const [stage, prompts] of [
  [
    "DEV",
    ["", "go ahead", "Yes, with Stripe", "ok do it", "Implement the plan.", "好的，開始吧", "照計畫執行", "按计划做"],
  ],
  [
    "PLAN",
    ["add billing", "start a billing page", "go through the orders", "照片上傳功能", "可以加上搜尋嗎", "好像少了登入"],
  ],
] as const) {
  for (const prompt of prompts) {
    test(`leaving plan mode with "${prompt}" starts standard at ${stage}`, (talk) =>
      Effect.gen(function* () {
        yield* talk.type("think about it", { planMode: true })
        expect(stageOf(yield* talk.type(`[pipeline:standard] ${prompt}`))).toBe(stage)
      }))
  }
}

for (const [stage, prompt] of [
  ["DEV", "Implement the following plan:\n\n# Billing"],
  ["DEV", "Read the approved plan at /a b/approved-plan.md and implement it."],
  ["PLAN", "implement the plan picker on the pricing page"],
] as const) {
  test(`a fresh session's ${JSON.stringify(prompt)} leaves standard at ${stage}`, (talk) =>
    Effect.gen(function* () {
      yield* talk.type(prompt)
      expect(stageOf(yield* talk.reply(report("route standard")))).toBe(stage)
    }))
}

test(
  "Gemini CLI hides its plan mode, so the first brief says what to do in it",
  (talk) =>
    Effect.gen(function* () {
      expect(textOf(yield* talk.type("[pipeline:quick-dev]"))).toContain("In plan mode, only plan")
      expect(textOf(yield* talk.reply(report("DEV pass")))).not.toContain("plan mode")
    }),
  { host: "gemini" },
)

test(
  "a team's TEST brief is added to that of test-first, whose tests must still fail",
  (talk) =>
    Effect.gen(function* () {
      expect(textOf(yield* talk.type("[pipeline:test-first]"))).toMatch(
        /The team adds: Run make check.*fail as they should/s,
      )
    }),
  { processes: [{ briefs: { TEST: "Run make check." } }] },
)

test(
  "the table stays under 2,000 characters with the longest pipelines that a config allows",
  (talk) =>
    Effect.gen(function* () {
      expect(textOf(yield* talk.type("build a shop", { planMode: true })).length).toBeLessThan(2000)
    }),
  {
    host: "claude",
    strategy: "cascade",
    processes: [
      { pipelines: Object.fromEntries(pipelineIds.slice(1).map((id) => [id, { stages: Array(20).fill("REVIEW") }])) },
    ],
  },
)
