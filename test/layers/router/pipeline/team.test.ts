/** A team's `paths`, `small_change`, own stages and `approve`. */
import { describe, expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { report, stageOf, type Talk, test, textOf } from "../../../support/conversation.js"

const progressOf = (text: string) => /: (\w.*[●○])$/m.exec(text)?.[1]?.replaceAll("  ", " ")

describe("paths", () => {
  const paths = {
    "src/auth/public/**": "chat",
    "src/auth/**": "security",
    "**/*.generated.ts": "chat",
    "/web/": "ui-only",
    "docs/threats.md": "security",
  } as const
  const team = { processes: [{ paths }] }

  for (const [lines, files, progress] of [
    [1, ["src/auth/.keys/token.ts"], "DEV ✓ REVIEW ● TEST ○"],
    [1, ["docs/threats.md"], "DEV ✓ REVIEW ● TEST ○"],
    [900, ["web/page.css"], "DEV ✓ QA ●"],
    [900, ["web/page.css", "main.ts"], "DEV ✓ REVIEW ● TEST ○ QA ○"],
    [900, ["src/auth/public/a.ts", "api.generated.ts", "src/b.generated.ts"], undefined],
    [1, ["lib/src/auth/a.ts"], undefined],
  ] as const) {
    test(
      `${lines} lines in ${files.join(" and ")} lead to ${progress}`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type("do it")
          yield* talk.edit(lines, ...files)
          expect(progressOf(textOf(yield* talk.reply("Done.")))).toBe(progress)
        }),
      team,
    )
  }

  for (const [tag, reply, progress] of [
    ["fix", "Done. Shall I commit?", "DEV ✓ REVIEW ● TEST ○"],
    ["fix", report("DEV pass"), "DEV ✓ REVIEW ● TEST ○"],
    ["quick-dev", report("DEV pass"), "DEV ✓ REVIEW ● TEST ○"],
    ["standard", report("PLAN pass", "ARCH pass", "DEV pass"), "PLAN ✓ ARCH ✓ DEV ✓ REVIEW ● TEST ○ DOCS ○"],
  ] as const) {
    test(
      `raise a tagged ${tag} to the checks of security, which are then made once`,
      (talk) =>
        Effect.gen(function* () {
          yield* talk.type(`[pipeline:${tag}]`)
          yield* talk.edit(1, "src/auth/a.ts")
          const answer = yield* talk.reply(reply)
          expect(answer.notice).toBe("turnout: src/auth/a.ts changed, so security goes on at REVIEW")
          expect(progressOf(textOf(answer))).toBe(progress)
          expect(textOf(answer)).toContain("as an attacker would")
          yield* talk.reply(report("REVIEW pass"))
          yield* talk.edit(1, "src/auth/a.test.ts")
          expect((yield* talk.reply(report("TEST pass", "DOCS pass"))).output).toBeNull()
          yield* talk.type("thanks")
          expect((yield* talk.reply("Welcome.")).output).toBeNull()
        }),
      team,
    )
  }

  test(
    "are escaped by [pipeline:chat], and by no word of the agent's",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("do it")
        yield* talk.edit(1, "src/auth/a.ts")
        yield* talk.reply("Done.")
        expect(stageOf(yield* talk.reply(report("route fix", "REVIEW skip trivial")))).toBe("REVIEW")
        yield* talk.type("[pipeline:chat] just do it")
        yield* talk.edit(1, "src/auth/a.ts")
        expect(yield* talk.reply("Done.")).toEqual({ output: null })
      }),
    team,
  )

  test(
    "that are touched after the turn's one raise are owed their checks in the next turn",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("do it")
        yield* talk.edit(50, "main.ts")
        yield* talk.reply("Done.")
        yield* talk.edit(1, "src/auth/a.ts")
        yield* talk.reply(report("REVIEW pass"))
        expect((yield* talk.reply(report("TEST pass"))).output).toBeNull()
        yield* talk.type("thanks")
        expect((yield* talk.reply("Welcome.")).notice).toContain("security goes on")
      }),
    team,
  )
})

test(
  "small_change moves one limit and leaves the other",
  (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* talk.edit(20, "a.ts")
      expect(yield* talk.reply("Done.")).toEqual({ output: null })
      yield* talk.type("do it")
      yield* talk.edit(1, "a.ts", "b.ts")
      expect(stageOf(yield* talk.reply("Done."))).toBe("REVIEW")
    }),
  { processes: [{ small_change: { files: 1 } }] },
)

test(
  "the team's check can't be skipped",
  (talk) =>
    Effect.gen(function* () {
      yield* talk.type("do it")
      yield* talk.reply(report("route quick-dev", "DEV pass", "REVIEW skip trivial"))
      expect(stageOf(yield* talk.reply(report("TEST skip trivial")))).toBe("TEST")
    }),
  { check: { commands: ["make test"], folder: "." } },
)

describe("with a stage of its own and an approval", () => {
  const team = {
    processes: [
      {
        briefs: { "DB-MIGRATE": "Write the migration and its rollback." },
        pipelines: { standard: { stages: ["PLAN", "DEV", "DB-MIGRATE", "REVIEW", "TEST"], approve: ["PLAN"] } },
      },
    ],
  }
  const awaited = { output: null, notice: expect.stringContaining("PLAN waits for your go-ahead") }
  const showPlan = (talk: Talk) =>
    Effect.zipRight(talk.type("build billing"), talk.reply(report("route standard", "PLAN pass", "DEV pass")))

  test(
    "the run stops after PLAN, and the next prompt goes to the agent with the question and the next brief",
    (talk) =>
      Effect.gen(function* () {
        expect(yield* showPlan(talk)).toEqual(awaited)
        expect(yield* talk.context("resumed")).toEqual({ output: null })
        expect(textOf(yield* talk.type("looks good"))).toMatch(/go-ahead or a correction.*DEV: Make/s)
        const migrate = yield* talk.reply(report("DEV pass", "DB-MIGRATE pass"))
        expect(textOf(migrate)).toContain("DB-MIGRATE: Write the migration")
        expect(stageOf(yield* talk.reply(report("route chat", "DB-MIGRATE skip none")))).toBe("DB-MIGRATE")
        expect(stageOf(yield* talk.reply(report("DB-MIGRATE pass")))).toBe("REVIEW")
      }),
    team,
  )

  test(
    "a correction, or a question about the plan, leaves the approval open",
    (talk) =>
      Effect.gen(function* () {
        yield* showPlan(talk)
        yield* talk.type("use Postgres instead")
        expect(yield* talk.reply(report("PLAN pass"))).toEqual(awaited)
        yield* talk.type("why two tables?")
        expect(yield* talk.reply("One holds the history.")).toEqual(awaited)
        yield* talk.type("[pipeline:chat]")
        expect(yield* talk.status).toBe("IDLE")
      }),
    team,
  )

  test(
    "work with no report goes on at the team's stage, and doesn't pass over the approval",
    (talk) =>
      Effect.gen(function* () {
        yield* talk.type("build billing")
        yield* talk.reply(report("route standard", "wait"))
        yield* talk.type("monthly")
        yield* talk.edit(90, "a.ts")
        expect(stageOf(yield* talk.reply("Done."))).toBe("PLAN")
        yield* talk.reply(report("PLAN pass"))
        yield* talk.type("go")
        yield* talk.edit(90, "a.ts")
        expect(stageOf(yield* talk.reply("Done."))).toBe("DB-MIGRATE")
      }),
    team,
  )
})
