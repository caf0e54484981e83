/** The change decides: what the edits of a turn do to its pipeline. */
import { describe, expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { pipelineIds } from "../../../../src/index.js"
import { report, stageOf, stats, type Talk, test, textOf } from "../../../support/conversation.js"
import { npmProject, receipt } from "../../../support/receipts.js"

const rules = { strategy: "rules" } as const
const question = "what does this do?"
const large = (talk: Talk) => talk.edit(10, "a.ts", "b.ts", "c.ts")

describe("after a question", () => {
  for (const [lines, paths, reason] of [
    [0, [], undefined],
    [900, ["README.md", "docs/a.md", "docs/b.md"], undefined],
    [10, ["a.ts", "/project/b.ts"], undefined],
    [7, ["a.ts", "./a.ts", "/project/a.ts"], "21 lines"],
    [0, ["a.ts", "b.ts", "c.ts"], "3 files"],
    [900, ["/tmp/scratch.ts", "../other/a.ts", "/project-two/a.ts", ".git/COMMIT_EDITMSG"], undefined],
    [900, ["..data.ts"], "900 lines"],
  ] as const) {
    test(
      `${lines} lines in each of [${paths.join(", ")}] ${reason ? "are" : "are not"} raised`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type(question)
          yield* talk.edit(lines, ...paths)
          const answer = yield* talk.reply("Done. Shall I commit?")
          expect(answer.notice).toBe(reason && `turnout: ${reason} changed, so quick-dev goes on at REVIEW`)
          expect(stageOf(answer)).toBe(reason && "REVIEW")
        }),
      rules,
    )
  }

  test(
    "a raise is a correction, comes once, and ends in the run's record",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type(question)
        yield* large(talk)
        expect(textOf(yield* talk.reply("Done."))).toContain("[turnout: wait]")
        expect(stageOf(yield* talk.reply(report("REVIEW fail")))).toBe("DEV")
        yield* talk.edit(50, "a.ts")
        expect(yield* talk.reply(report("DEV pass"))).not.toHaveProperty("notice")
        yield* talk.reply(report("REVIEW pass"))
        yield* talk.edit(200, "a.test.ts")
        expect(yield* talk.reply(report("TEST pass"))).toEqual({
          output: null,
          notice:
            "turnout: quick-dev complete: 4 files, REVIEW passed in round 2, TEST unchecked (no test command found)",
        })
        expect(yield* stats("own")).toMatchObject({
          corrections: { regex: 1 },
          pipelines: { "quick-dev": { started: 1, raised: 1, failed_checks: 1, unchecked: 1, finished: 1 } },
        })
        yield* talk.type(question)
        expect(yield* talk.reply("It adds.")).toEqual({ output: null })
      }),
    rules,
  )
})

describe("a large change goes to REVIEW", () => {
  for (const id of pipelineIds) {
    test(`after the agent's route ${id}`, (talk) =>
      Effect.gen(function* () {
        yield* talk.type("do it")
        yield* large(talk)
        let answer = yield* talk.reply(report(`route ${id}`))
        for (let stops = 0; stops < 5 && !/DEV ✓ {2}REVIEW ●/.test(textOf(answer)); stops++)
          answer = yield* talk.reply(report(`${stageOf(answer)} pass`))
        expect(textOf(answer)).toMatch(/DEV ✓ {2}REVIEW ●/)
      }))
  }

  for (const prompt of ["fix the typo", "fix the crash", "implement login", "use TDD for it", "hmm", "/my-command"]) {
    test(
      `at once after "${prompt}", where the agent writes no report`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("[pipeline:chat] hello")
          yield* talk.type(prompt)
          yield* large(talk)
          expect(stageOf(yield* talk.reply("Done. Shall I commit?"))).toBe("REVIEW")
        }),
      rules,
    )
  }

  test("where the agent names a route and closes with an offer", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* large(talk)
      expect(stageOf(yield* talk.reply("Shall I commit?\n[turnout: route quick-dev]"))).toBe("REVIEW")
    }))

  test("in the next turn, after a wait or an interrupt", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* talk.edit(10, "a.ts", "b.ts")
      yield* talk.type("no, the other way")
      yield* talk.edit(1, "c.ts")
      expect(yield* talk.reply(report("wait"))).toEqual({ output: null })
      yield* talk.type("fine")
      expect(stageOf(yield* talk.reply("Good."))).toBe("REVIEW")
    }))

  test("once a background subagent is done", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* large(talk)
      expect(yield* talk.reply("Started.", { pending: "subagent" })).toEqual({ output: null })
      expect(stageOf(yield* talk.reply("Finished."))).toBe("REVIEW")
    }))

  test("and the agent can't route its way out of the checks", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* large(talk)
      expect(stageOf(yield* talk.reply(report("route quick-dev", "DEV pass", "REVIEW skip fine")))).toBe("REVIEW")
      expect(stageOf(yield* talk.reply(report("route chat")))).toBe("REVIEW")
    }))
})

test("small changes of separate turns don't add up", (talk) =>
  Effect.gen(function* () {
    for (const path of ["a.ts", "b.ts", "c.ts"]) {
      yield* talk.type("do it")
      yield* talk.edit(15, path)
      expect(yield* talk.reply("Done.")).toEqual({ output: null })
    }
  }))

describe("nothing is raised", () => {
  for (const tag of ["chat", "cancel", "fix", "docs-only", "review-only"]) {
    test(`over [pipeline:${tag}], in its turn or the next`, (talk) =>
      Effect.gen(function* () {
        yield* talk.type(`[pipeline:${tag}]`)
        yield* large(talk)
        expect((yield* talk.reply("Done.")).output).toBeNull()
        yield* talk.type("thanks")
        expect((yield* talk.reply("Welcome.")).output).toBeNull()
      }))
  }

  test("later, where a tagged run ended beside a background subagent", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:fix]")
      yield* large(talk)
      yield* talk.reply(report("DEV pass"), { pending: "subagent" })
      yield* talk.type("thanks")
      expect(yield* talk.reply("Welcome.")).toEqual({ output: null })
    }))

  test("in plan mode", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it", { planMode: true })
      yield* large(talk)
      expect(yield* talk.reply("The plan.", { planMode: true })).toEqual({ output: null })
    }))

  test("once the user has left a change that was owed its checks", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* large(talk)
      yield* talk.type("[pipeline:chat] stop")
      yield* talk.type("thanks")
      expect(yield* talk.reply("Welcome.")).toEqual({ output: null })
    }))
})

describe("a pipeline that the router started", () => {
  for (const [name, paths, reply] of [
    ["a turn with no edit and no report", [], "That is intended."],
    ["a DEV that changed only documents", ["README.md"], report("DEV pass")],
    ["documents with no report", ["README.md"], "Done."],
  ] as const) {
    test(
      `ends silently after ${name}`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("fix the crash")
          yield* talk.edit(50, ...paths)
          expect(yield* talk.reply(reply)).toEqual({ output: null })
          expect((yield* stats("own")).pipelines).toEqual({ "quick-dev": { started: 1, lowered: 1 } })
        }),
      rules,
    )
  }

  test(
    "goes on after a report with no edit seen, since a shell's edits raise no event",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("fix the crash")
        expect(stageOf(yield* talk.reply(report("DEV pass")))).toBe("REVIEW")
      }),
    rules,
  )
})

test("a tagged pipeline is never lowered", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:quick-dev]")
    yield* talk.edit(5, "README.md")
    expect(stageOf(yield* talk.reply(report("DEV pass")))).toBe("REVIEW")
  }))

test("edits that arrive side by side all count, and 10,000 of them leave the session under 64 KB", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("do it")
    const edits = (from: number) =>
      Effect.forEach(
        Array.from({ length: 50 }, (_, batch) => from + batch * 50),
        (first) =>
          talk.edit(1, ...Array.from({ length: 50 }, (_, at) => [`${first + at}.ts`, `${first + at}.md`]).flat()),
        { concurrency: "unbounded" },
      )
    yield* edits(0)
    expect((yield* talk.session).change?.lines).toBe(2500)
    expect((yield* talk.reply("Done.")).notice).toContain("1000+ files")
    yield* edits(2500)
    expect(JSON.stringify(yield* talk.session).length).toBeLessThan(64_000)
  }))

test("an idle stop, and an edit that doesn't count, leave the session unwritten", (talk) =>
  Effect.gen(function* () {
    yield* talk.type("[pipeline:chat]")
    const before = yield* talk.session
    yield* large(talk)
    yield* talk.reply("Done.")
    expect(yield* talk.session).toBe(before)
  }))

describe("an edit after the tests passed", () => {
  for (const [stage, lines, path, verdict] of [
    ["DOCS", 300, "a.ts", "TEST unchecked (the code changed after the check)"],
    ["QA", 300, "a.ts", "TEST unchecked (the code changed after the check)"],
    ["DOCS", 5, "a.ts", "npm test passed"],
    ["DOCS", 300, "README.md", "npm test passed"],
    ["E2E", 300, "flow.test.ts", "npm test passed"],
    ["TEST", 300, "a.test.ts", "npm test passed"],
  ] as const) {
    test(
      `of ${lines} lines in ${path} at ${stage} ends in: ${verdict}`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("[pipeline:full]")
          let answer = yield* talk.reply(report("PLAN pass", "ARCH pass", "DESIGN pass", "DEV pass"))
          for (const next of ["REVIEW", "TEST", "QA", "E2E", "DOCS"]) {
            if (next === stage) yield* talk.edit(lines, path)
            answer = yield* talk.reply(`${yield* receipt(true)}\n${report(`${next} pass`)}`)
          }
          expect(answer.notice).toBe(`turnout: full complete: 1 file, REVIEW passed, ${verdict}, QA passed, E2E passed`)
        }),
      { files: npmProject },
    )
  }
})

/** A question whose answer came with a large edit, so its run waits at REVIEW. */
const raiseQuestion = (talk) =>
  Effect.gen(function* () {
    yield* talk.type("why is the total wrong?")
    yield* talk.edit(50, "cart.js")
    yield* talk.reply("It ignored coupons.")
  })

test("a raised run that the agent forgets after a question holds no turn, and ends with a line", (talk) =>
  Effect.gen(function* () {
    yield* raiseQuestion(talk)
    yield* talk.reply("May a coupon be null here?")
    yield* talk.type("yes")
    expect(yield* talk.reply("Then it is fine.")).toEqual({ output: null, notice: expect.stringContaining("lapsed") })
  }))

test("a raised run that the user interrupts ends with a line that says so", (talk) =>
  Effect.gen(function* () {
    yield* raiseQuestion(talk)
    yield* talk.type("which port do we use?")
    expect(yield* talk.reply("8080")).toEqual({ output: null, notice: "turnout: quick-dev lapsed at REVIEW: 1 file" })
  }))
