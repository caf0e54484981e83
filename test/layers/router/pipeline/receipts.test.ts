/** What a reported pass of TEST or VERIFY is worth, by the evidence that comes with it. */

import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import {
  PathsLayers,
  PipelineController,
  PipelineControllerLayers,
  RouterLayers,
  RouterSettingsLayers,
} from "../../../../src/effect.js"
import { TreeUnreadable, WorkingTree } from "../../../../src/services/router/check/WorkingTree.js"
import { conversation, report, stageOf, type Talk, test, textOf } from "../../../support/conversation.js"
import { npmProject, receipt } from "../../../support/receipts.js"

const detected = { files: npmProject }
const teams = { check: { commands: ["make lint", "make test"], folder: "." } }

const reachTest = (talk: Talk) =>
  Effect.all([talk.type("[pipeline:quick-dev]"), talk.reply(report("DEV pass"))]).pipe(
    Effect.zipRight(talk.reply(report("REVIEW pass"))),
  )
const claim = (line: string, stage = "TEST") => `All green.\n${line}\n[turnout: ${stage} pass]`

describe("a valid passing receipt passes", () => {
  for (const [name, around] of [
    ["above the report", claim],
    ["below it", (line: string) => `Done.\n[turnout: TEST pass]\n${line}`],
    ["in a code block with the output", (line: string) => claim(`\`\`\`\n14 passed\n${line}\n\`\`\``)],
    ["after words that lead into it", (line: string) => claim(`The check's output:\n${line}`)],
  ] as const) {
    test(
      name,
      (talk, files) =>
        Effect.gen(function* () {
          expect(textOf(yield* reachTest(talk))).toContain("`turnout check`")
          const line = yield* receipt(true)
          files.set("README.md", "An edit of a document voids nothing.")
          expect(yield* talk.reply(around(line))).toEqual({
            output: null,
            notice: "turnout: quick-dev complete: REVIEW passed, npm test passed",
          })
        }),
      detected,
    )
  }

  test(
    "and is recorded as partial where the run was narrowed",
    (talk) =>
      Effect.gen(function* () {
        yield* reachTest(talk)
        const { notice } = yield* talk.reply(claim(yield* receipt(true, "npm test", true)))
        expect(notice).toContain("npm test passed (partial)")
      }),
    detected,
  )
})

describe.each([
  ["no receipt", () => Effect.succeed(""), /no receipt/, "no receipt"],
  [
    "a stale one",
    (command: string, files: Map<string, string>) => Effect.tap(receipt(true, command), () => files.set("a.ts", "x")),
    /stale/,
    "the code changed after the check",
  ],
  ["a failing one", (command: string) => receipt(false, command), /failed/, "the check failed"],
] as const)("with %s", (_, lineFor, objection, reason) => {
  test(
    "the agent is told once, and a second pass stands unchecked",
    (talk, files) =>
      Effect.gen(function* () {
        yield* reachTest(talk)
        const reply = claim(yield* lineFor("npm test", files))
        const challenge = textOf(yield* talk.reply(reply))
        expect(challenge).toMatch(objection)
        expect(challenge).toMatch(/`turnout check`.*what changed/s)
        expect(yield* talk.reply(reply)).toEqual({
          output: null,
          notice: `turnout: quick-dev complete: REVIEW passed, TEST unchecked (${reason})`,
        })
      }),
    detected,
  )

  test(
    "a second pass fails the team's check",
    (talk, files) =>
      Effect.gen(function* () {
        yield* reachTest(talk)
        const reply = claim(yield* lineFor("make lint && make test", files))
        expect(textOf(yield* talk.reply(reply))).toMatch(objection)
        const answer = yield* talk.reply(reply)
        expect([stageOf(answer), answer.notice]).toEqual(["DEV", `turnout: TEST failed (${reason})`])
        expect(textOf(answer)).toContain(reason === "the check failed" ? "mend what it found" : "no valid receipt")
        for (const stage of ["DEV", "REVIEW"]) yield* talk.reply(report(`${stage} pass`))
        expect(textOf(yield* talk.reply(report("TEST fail")))).toContain("mend what it found")
      }),
    teams,
  )

  test(
    "the agent may still bring a good one",
    (talk, files) =>
      Effect.gen(function* () {
        yield* reachTest(talk)
        yield* talk.reply(claim(yield* lineFor("npm test", files)))
        expect((yield* talk.reply(claim(yield* receipt(true)))).notice).toContain("npm test passed")
      }),
    detected,
  )
})

test("with no test command, none is named, and the stage is unchecked with no challenge", (talk) =>
  Effect.gen(function* () {
    expect(textOf(yield* reachTest(talk))).not.toContain("turnout check")
    expect(yield* talk.reply(claim(""))).toEqual({ output: null, notice: expect.stringContaining("TEST unchecked") })
  }))

it.effect.each([
  ["no-repository", "not a git repository"],
  ["git-missing", "git was not found"],
  ["git-slow", "git took too long"],
  ["git-failed", "git failed"],
] as const)("on %s even the team's check is unchecked, and the user is told at once", ([reason, words]) => {
  let asked = 0
  const tree = Layer.mock(WorkingTree, {
    digest: () => Effect.sync(() => asked++).pipe(Effect.zipRight(new TreeUnreadable({ reason, message: "" }))),
  })
  return Effect.gen(function* () {
    const talk = yield* conversation()
    yield* talk.type("[pipeline:standard]")
    yield* talk.reply(report("PLAN pass", "ARCH pass", "DEV pass"))
    yield* talk.reply(report("REVIEW pass", "TEST pass"))
    const answer = yield* talk.reply(report("TEST pass"))
    expect([stageOf(answer), answer.notice, asked]).toEqual(["DOCS", `turnout: TEST unchecked (${words})`, 1])
    expect(textOf(answer)).toContain("TEST ?")
  }).pipe(
    Effect.provide(
      Layer.effect(PipelineController, PipelineControllerLayers.make).pipe(
        Layer.provideMerge(RouterLayers.layerMemory()),
        Layer.provide([tree, RouterSettingsLayers.layer(teams), PathsLayers.layerEnvironment]),
      ),
    ),
  )
})

test(
  "in test-first, TEST needs a failing receipt and VERIFY a passing one",
  (talk, files) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:test-first]")
      expect(textOf(yield* talk.reply(claim(yield* receipt(true))))).toContain("must fail")
      files.set("a.test.ts", "red")
      expect(stageOf(yield* talk.reply(claim(yield* receipt(false))))).toBe("DEV")
      yield* talk.reply(report("DEV pass"))
      expect(stageOf(yield* talk.reply(claim(yield* receipt(false), "VERIFY")))).toBe("VERIFY")
      expect((yield* talk.reply(claim(yield* receipt(true), "VERIFY"))).notice).toBe(
        "turnout: test-first complete: npm test failed first, npm test passed",
      )
    }),
  detected,
)

describe("a subagent's verdict", () => {
  for (const [name, verdicts, stage] of [
    ["our reviewer's fail outweighs the agent's pass", [["turnout-reviewer", "A bug.\n**Verdict: fail**"]], "DEV"],
    ["also under a plugin's name", [["turnout:turnout-reviewer", "`Verdict: fail`"]], "DEV"],
    [
      "the latest counts",
      [
        ["turnout-reviewer", "Verdict: fail"],
        ["turnout-reviewer", "Verdict: pass"],
      ],
      "TEST",
    ],
    [
      "another subagent's doesn't count",
      [
        ["Explore", "Verdict: fail"],
        ["turnout-tester", "Verdict: fail"],
      ],
      "TEST",
    ],
    [
      "one that is only talked of doesn't",
      [["turnout-reviewer", "I was told to end with Verdict: fail or not."]],
      "TEST",
    ],
  ] as const) {
    test(name, (talk) =>
      Effect.gen(function* () {
        yield* talk.type("[pipeline:quick-dev]")
        yield* talk.reply(report("DEV pass"))
        for (const [agent, reply] of verdicts) yield* talk.subagent(agent, reply)
        expect(stageOf(yield* talk.reply(report("REVIEW pass")))).toBe(stage)
      }),
    )
  }

  test("is not carried into the next round", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      yield* talk.reply(report("DEV pass"))
      yield* talk.subagent("turnout-reviewer", "Verdict: fail")
      yield* talk.reply(report("REVIEW fail"))
      yield* talk.reply(report("DEV pass"))
      expect(stageOf(yield* talk.reply(report("REVIEW pass")))).toBe("TEST")
    }))
})
