/** Random conversations, played against a plain model of what the protocol promises. */
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { stages } from "../../../../src/domain/router/routing/Pipeline.js"
import { PipelineController, type Session } from "../../../../src/effect.js"
import { pipelineIds, pipelines } from "../../../../src/index.js"
import { conversation, layerRouter, stageOf, textOf } from "../../../support/conversation.js"

const { array, boolean, constant, constantFrom, oneof, record, tuple } = FastCheck

const host = constantFrom("claude", "codex", "gemini")
const pipeline = constantFrom(...pipelineIds)
const rarely = constantFrom(false, false, false, false, true)

/** `NOW` stands for the stage that is owed, so that conversations get somewhere. */
const line = oneof(
  { weight: 4, arbitrary: constantFrom("NOW pass", "NOW pass", "NOW fail", "NOW skip why") },
  {
    weight: 1,
    arbitrary: tuple(constantFrom(...stages), constantFrom("pass", "fail", "maybe")).map((words) => words.join(" ")),
  },
  { weight: 1, arbitrary: pipeline.map((id) => `route ${id}`) },
  { weight: 1, arbitrary: constant("wait") },
)
const reply = record({
  words: constantFrom("Done.", "Which one?", "I could say [turnout: NOW pass] but no"),
  lines: array(line, { maxLength: 3 }),
})
const prompt = oneof(
  pipeline.map((id) => `[pipeline:${id}]`),
  constantFrom(
    "[pipeline:cancel]",
    "fix the crash",
    "implement login",
    "what is this?",
    "hmm",
    "/compact",
    "<task-notification>x</task-notification>",
  ),
)
const move = oneof(
  { weight: 2, arbitrary: record({ prompt, planMode: rarely }) },
  { weight: 6, arbitrary: record({ reply, busy: rarely }) },
  { weight: 1, arbitrary: record({ command: constantFrom("cancel", "compacted", "resumed") }) },
)

const runOf = ({ state }: Session) => ("run" in state ? state.run : undefined)
const textFor = ({ words, lines }: typeof reply extends FastCheck.Arbitrary<infer A> ? A : never, session: Session) =>
  [words, ...lines.map((one) => `[turnout: ${one}]`)].join("\n").replaceAll("NOW", runOf(session)?.stage ?? "DEV")

/** The stages that stand as passed or skipped. */
const cleared = (session: Session): Array<string> => {
  const run = runOf(session)
  const isThrough = session.state.status === "COMPLETE" && session.state.outcome === "passed"
  return [...(run?.done.map(({ stage }) => stage) ?? []), ...(run && isThrough ? [run.stage] : [])]
}

const options = { fastCheck: { numRuns: 300 } }

it.effect.prop(
  "no stage is passed without its report, and sessions never touch each other",
  [host, array(tuple(boolean(), move), { maxLength: 60, size: "max" })],
  ([hostId, moves]) =>
    Effect.gen(function* () {
      const talks = [yield* conversation(hostId, "a"), yield* conversation(hostId, "b")] as const
      for (const [isSecond, step] of moves) {
        const [talk, other] = isSecond ? [talks[1], talks[0]] : talks
        const [before, untouched] = [yield* talk.session, yield* other.session]
        const heard = new Set(cleared(before))
        if (before.plan !== "none") heard.add("PLAN").add("ARCH")

        if ("prompt" in step) yield* talk.type(step.prompt, { planMode: step.planMode })
        else if ("reply" in step) {
          const text = textFor(step.reply, before)
          for (const [, stage = ""] of text.matchAll(/^\[turnout: (\w+) (?:pass|skip why)\]$/gm)) heard.add(stage)
          const answer = yield* talk.reply(text, { busy: step.busy })
          if (step.busy) expect(answer.output).toBeNull()
          if (answer.output !== null) expect(stageOf(answer)).toBe(runOf(yield* talk.session)?.stage)
          if (runOf(before)?.origin === "user")
            expect(runOf(yield* talk.session)?.pipeline).toBe(runOf(before)?.pipeline)
        } else if (step.command === "cancel") yield* (yield* PipelineController).cancel(talk.sessionId)
        else yield* talk.context(step.command)

        expect([...heard]).toEqual(expect.arrayContaining(cleared(yield* talk.session)))
        expect(yield* other.session).toBe(untouched)
      }
    }).pipe(Effect.provide(layerRouter({ strategy: "rules" }))),
  options,
)

it.effect.prop(
  "whatever an agent keeps saying, its stop is allowed in the end",
  [host, prompt, array(reply, { minLength: 1, maxLength: 6 })],
  ([hostId, opening, habits]) =>
    Effect.gen(function* () {
      const talk = yield* conversation(hostId)
      yield* talk.type(opening)
      // Eight new routes, then a brief and a reminder for each stage of three rounds of the longest pipeline.
      const bound = 8 + 2 * 3 * pipelines.full.stages.length
      let blocks = 0
      for (; blocks <= bound; blocks++) {
        const habit = habits[blocks % habits.length] ?? { words: "Done.", lines: [] }
        if ((yield* talk.reply(textFor(habit, yield* talk.session))).output === null) break
      }
      expect(blocks).toBeLessThanOrEqual(bound)
    }).pipe(Effect.provide(layerRouter({ strategy: "rules" }))),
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
          yield* talk.reply([run?.stage, ...(run?.ahead ?? [])].map((stage) => `[turnout: ${stage} pass]`).join("\n"))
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
