/** Random conversations, with edits and receipts among the moves, played against what the protocol promises. */
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { hostIds } from "../../../../src/domain/router/hosts/Host.js"
import { isCheck, takesReceipt } from "../../../../src/domain/router/pipeline/Stage.js"
import { stages } from "../../../../src/domain/router/routing/Pipeline.js"
import { PipelineController, type Session, type Settings } from "../../../../src/effect.js"
import { pipelineIds, pipelines } from "../../../../src/index.js"
import { conversation, layerRouter, report, stageOf, type Talk, textOf } from "../../../support/conversation.js"
import { npmProject, receipt } from "../../../support/receipts.js"

const { array, boolean, constant, constantFrom, oneof, record, subarray, tuple } = FastCheck

const host = constantFrom(...hostIds)
const pipeline = constantFrom(...pipelineIds)
const rarely = constantFrom(false, false, false, false, true)

const team: Partial<Settings> = {
  check: { commands: ["npm test"], folder: "." },
  processes: [
    {
      paths: { "auth/**": "security", "web/**": "ui-only" },
      briefs: { MIGRATE: "Migrate." },
      pipelines: { standard: { stages: ["PLAN", "DEV", "MIGRATE", "REVIEW", "TEST"], approve: ["PLAN", "REVIEW"] } },
    },
  ],
}
const settings = constantFrom<Partial<Settings>>({}, team)

/** `NOW` stands for the stage that is owed, so that conversations get somewhere. */
const line = oneof(
  { weight: 6, arbitrary: constantFrom("NOW pass", "NOW pass", "NOW pass", "NOW fail", "NOW skip why") },
  {
    weight: 1,
    arbitrary: tuple(constantFrom(...stages), constantFrom("pass", "fail", "maybe")).map((words) => words.join(" ")),
  },
  { weight: 1, arbitrary: pipeline.map((id) => `route ${id}`) },
  { weight: 1, arbitrary: constant("wait") },
)
/** What the agent does between two stops. */
const work = record({
  files: oneof(constant([]), subarray(["a.ts", "b.ts", "c.ts", "README.md", "auth/a.ts", "web/a.css"])),
  size: constantFrom(1, 30),
  reviewerFails: rarely,
  check: constantFrom("none", "passing", "passing", "failing", "stale"),
  words: constantFrom("Done.", "", "Which one?", "I could say [turnout: NOW pass] but no"),
  lines: array(line, { maxLength: 3 }),
})
type Work = typeof work extends FastCheck.Arbitrary<infer A> ? A : never

const prompt = oneof(
  pipeline.map((id) => `[pipeline:${id}]`),
  constantFrom(
    "[pipeline:cancel]",
    "fix the crash",
    "fix the typo",
    "implement login",
    "what is this?",
    "hmm",
    "/compact",
    "<task-notification>x</task-notification>",
  ),
)
const move = oneof(
  { weight: 2, arbitrary: record({ prompt, planMode: rarely }) },
  { weight: 8, arbitrary: record({ work, pending: constantFrom(...Array(6), "subagent", "wake-up") }) },
  { weight: 1, arbitrary: record({ command: constantFrom("cancel", "compacted", "resumed") }) },
)
type Move = typeof move extends FastCheck.Arbitrary<infer A> ? A : never

const runOf = ({ state }: Session) => ("run" in state ? state.run : undefined)

const perform = (talk: Talk, { files, size, reviewerFails, check, words, lines }: Work, pending?: "subagent") =>
  Effect.gen(function* () {
    yield* talk.edit(size, ...files)
    if (reviewerFails) yield* talk.subagent("turnout-reviewer", "Verdict: fail")
    const receipts = {
      none: "",
      stale: "[turnout: check pass 00000000]",
      passing: yield* receipt(true),
      failing: yield* receipt(false),
    }
    const text = [words, receipts[check], ...lines.map((one) => `[turnout: ${one}]`)].join("\n")
    return yield* talk.reply(text.replaceAll("NOW", runOf(yield* talk.session)?.stage ?? "DEV"), { pending })
  })

const play = (talk: Talk, step: Move) => {
  if ("prompt" in step) return talk.type(step.prompt, { planMode: step.planMode })
  if ("work" in step) return perform(talk, step.work, step.pending)
  return step.command === "cancel"
    ? Effect.flatMap(PipelineController, ({ cancel }) => Effect.as(cancel(talk.sessionId), { output: null }))
    : talk.context(step.command)
}

/** The stages that stand as passed. */
const passed = (session: Session): Array<string> => {
  const { state } = session
  const run = runOf(session)
  const isThrough = state.status === "COMPLETE" && state.outcome === "passed" && !state.lastSkipped
  return [
    ...(run?.done.flatMap(({ stage, skipped }) => (skipped ? [] : stage)) ?? []),
    ...(run && isThrough ? [run.stage] : []),
  ]
}

const inProject = (changes: Partial<Settings>) =>
  Effect.provide(layerRouter({ strategy: "rules", ...changes }, new Map(Object.entries(npmProject))))

const options = { fastCheck: { numRuns: 80 } }

it.effect.prop(
  "a check passes only on its report and its receipt, a held stop is counted, and sessions never touch each other",
  [host, settings, array(tuple(boolean(), move), { maxLength: 60, size: "max" })],
  ([hostId, changes, moves]) =>
    Effect.gen(function* () {
      const talks = [yield* conversation(hostId, "a"), yield* conversation(hostId, "b")] as const
      for (const [isSecond, step] of moves) {
        const [talk, other] = isSecond ? [talks[1], talks[0]] : talks
        const [before, untouched] = [yield* talk.session, yield* other.session]
        const answer = yield* play(talk, step)
        const after = yield* talk.session
        expect(yield* other.session).toBe(untouched)

        const run = runOf(after)
        const isLoneReview = run?.pipeline === "review-only"
        const newlyPassed = passed(after).filter(
          (stage) => isCheck(stage) && !isLoneReview && !passed(before).includes(stage),
        )
        if (!("work" in step)) {
          expect(newlyPassed).toEqual([])
          continue
        }
        for (const stage of newlyPassed) {
          expect(step.work.lines.map((one) => one.replace("NOW", runOf(before)?.stage ?? ""))).toContain(
            `${stage} pass`,
          )
          const proof = run?.proofs?.[stage]
          if (!takesReceipt(stage)) continue
          if (proof && "unchecked" in proof)
            expect([changes.check, runOf(before)?.challenged]).toEqual([undefined, true])
          else expect(step.work.check).toBe(proof?.passed ? "passing" : "failing")
        }
        expect(after.blocks).toBe(before.blocks + (answer.output === null ? 0 : 1))
        if (step.pending === "subagent") expect(answer.output).toBeNull()
        if (answer.output !== null && after.state.status === "ACTIVE") expect(stageOf(answer)).toBe(run?.stage)
        if (before.raised) expect(answer.notice ?? "").not.toContain("goes on at")
        if (before.state.status === "ACTIVE" && before.state.run.origin === "user" && changes !== team)
          expect(run?.pipeline).toBe(runOf(before)?.pipeline)
      }
    }).pipe(inProject(changes)),
  options,
)

it.effect.prop(
  "whatever an agent keeps doing, its stop is allowed in the end",
  [host, settings, prompt, array(work, { minLength: 1, maxLength: 6 })],
  ([hostId, changes, opening, habits]) =>
    Effect.gen(function* () {
      const talk = yield* conversation(hostId)
      yield* talk.type(opening)
      // Eight new routes, then a brief, a challenge and two reminders for each stage of three rounds of the longest pipeline.
      const bound = 8 + 4 * 3 * pipelines.full.stages.length
      let blocks = 0
      for (; blocks <= bound; blocks++) {
        const habit = habits[blocks % habits.length] ?? expect.fail("no habit")
        if ((yield* perform(talk, habit)).output === null) break
      }
      expect(blocks).toBeLessThanOrEqual(bound)
    }).pipe(inProject(changes)),
  options,
)

it.effect.prop(
  "wherever a session stands, the user can leave, and no stop of that turn is held",
  [host, settings, array(move, { maxLength: 20 }), constantFrom("chat", "cancel"), array(work, { maxLength: 3 })],
  ([hostId, changes, moves, tag, later]) =>
    Effect.gen(function* () {
      const talk = yield* conversation(hostId)
      for (const step of moves) yield* play(talk, step)
      expect((yield* talk.type(`[pipeline:${tag}]`)).output).toBeNull()
      for (const habit of later) expect((yield* perform(talk, habit)).output).toBeNull()
      expect(yield* talk.status).not.toBe("ACTIVE")
    }).pipe(inProject(changes)),
  options,
)

it.effect.prop(
  "for an agent that writes no report, every large change goes to REVIEW, and no turn without an edit is held",
  [
    host,
    array(
      record({
        text: constantFrom(
          "fix the crash",
          "fix the typo",
          "implement login",
          "use TDD",
          "what is this?",
          "hmm",
          "/go",
        ),
        size: constantFrom(0, 0, 1, 30),
        words: constantFrom("Done.", "Shall I commit?"),
        stops: constantFrom(1, 2, 9),
      }),
      { maxLength: 20, size: "max" },
    ),
  ],
  ([hostId, turns]) =>
    Effect.gen(function* () {
      const talk = yield* conversation(hostId)
      for (const [index, { text, size, words, stops }] of turns.entries()) {
        yield* talk.type(text)
        if (size > 0) yield* talk.edit(size, "a.ts")
        let answer = yield* talk.reply(`${index}. ${words}`)
        if (size === 0) expect(answer.output).toBeNull()
        if (size === 30) expect(stageOf(answer)).toBe("REVIEW")
        for (let stop = 1; stop < stops && answer.output !== null; stop++)
          answer = yield* talk.reply(`${stop}: ${words}`)
      }
    }).pipe(inProject({})),
  options,
)

it.effect.prop(
  "prompts follow the state table",
  [array(oneof(prompt, constant("FINISH")), { maxLength: 25, size: "max" })],
  ([prompts]) =>
    Effect.gen(function* () {
      const talk = yield* conversation()
      let expected = { status: "IDLE", pipeline: undefined as string | undefined }
      for (const text of prompts) {
        const tag = /pipeline:(.*)\]/.exec(text)?.[1]
        const isRouted = expected.status === "IDLE" || expected.status === "COMPLETE"
        if (text === "FINISH") {
          const run = runOf(yield* talk.session)
          for (const stage of [run?.stage, ...(run?.ahead ?? [])]) yield* talk.reply(report(`${stage} pass`))
          if (expected.status === "ACTIVE") expected = { ...expected, status: "COMPLETE" }
        } else {
          const said = textOf(yield* talk.type(text))
          const isPlain = tag === undefined && !/^[</]/.test(text)
          expect(said.includes("Pipeline router")).toBe(isPlain && isRouted)
          expect(said.includes("[turnout pipeline]")).toBe(tag !== undefined && tag !== "chat" && tag !== "cancel")
          if (tag === "cancel") expected = { status: "CANCELLED", pipeline: undefined }
          else if (tag === "chat" || (isPlain && isRouted)) expected = { status: "IDLE", pipeline: undefined }
          else if (tag !== undefined) expected = { status: "ACTIVE", pipeline: tag }
        }
        const session = yield* talk.session
        expect({ status: session.state.status, pipeline: runOf(session)?.pipeline }).toEqual(expected)
      }
    }).pipe(Effect.provide(layerRouter())),
  options,
)
