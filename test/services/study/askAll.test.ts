import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import * as Hash from "effect/Hash"
import { noulAnswer } from "../../../src/domain/classifier/jev/JevReply.js"
import { CallError } from "../../../src/domain/classifier/remote/CallError.js"
import { noUsage } from "../../../src/domain/classifier/remote/Reply.js"
import { makeReport } from "../../../src/domain/study/report/makeReport.js"
import { makePlan } from "../../../src/domain/study/run/Plan.js"
import { variants } from "../../../src/domain/study/Variant.js"
import { runStudy } from "../../../src/services/study/runStudy.js"
import { memoryStudy, silent } from "../../support/memoryStudy.js"
import { datasetOf, studyOf, turn, turns } from "../../support/study.js"

const says = (intent: string, confidence = 0.8, continues = 0) => ({
  intent: { label: intent, confidence },
  answer_class: { label: "yes", confidence: 0.7 },
  dated: noulAnswer(0),
  continues_previous_turn: noulAnswer(continues),
})

const fails = (fault) => new CallError({ fault, detail: fault })

/** Runs a study against a backend that answers by `script`, each call after a few turns of the scheduler. */
const run = (settings: object, rows, script = (_task): object => says("answer")) =>
  Effect.gen(function* () {
    const study = studyOf({ repeats: 1, ...settings })
    const plan = makePlan(study, datasetOf(rows, study), undefined)
    const tasks = []
    const answer = (task) =>
      Effect.gen(function* () {
        tasks.push(task)
        yield* Effect.repeatN(Effect.yieldNow(), Math.abs(Hash.string(task.sample.id)) % 4)
        const answers = script(task)
        return answers instanceof CallError ? yield* answers : { answers, model: null, usage: noUsage, ms: 1 }
      })
    const backend = { model: "m", pinned_model: null, price: null, makesCalls: true, warnings: [], answer }
    const { layer, records } = memoryStudy({})
    const sides = plan.sides.map((side) => ({ ...side, backend }))
    const stopped = yield* runStudy(
      { ...plan, sides, warnings: [], digests: { data_digest: "", study_digest: "" } },
      "out",
      silent,
    ).pipe(Effect.as(undefined), Effect.merge, Effect.provide(layer))
    const record = records.get("out")
    return {
      tasks,
      stopped,
      record,
      task: (variant: string, id: string) => tasks.find((it) => it.variant === variant && it.sample.id === id),
      outcomes: (variant: string, repeat = 0) => record.rows.map((row) => row.arms[`candidate/${variant}`][repeat]),
    }
  })

const pair = [turn("a", 1, { intent: "unclear", answer_class: "none" }), turn("a", 2)]

describe("the state", () => {
  const v0 = { user_message: "said a2." }
  const v1 = { ...v0, previous_turn: { assistant_message: "replied a1.", user_message: "said a1." } }
  const own = { ...v1, previous_decision: { intent: "event", answer_class: "none" } }
  const gold = { ...v1, previous_decision: { intent: "unclear", answer_class: "none" } }

  it.effect.each([
    { variant: "V0", state: v0, asksNoul: false },
    { variant: "V1", state: v1, asksNoul: false },
    { variant: "V2-chained", state: own, asksNoul: true },
    { variant: "V2-gold", state: gold, asksNoul: true },
    { variant: "V2-told", state: own, asksNoul: false },
  ])("has its shape in $variant", ({ variant, state, asksNoul }) =>
    Effect.gen(function* () {
      const task = (yield* run({ variants }, pair, () => says("event"))).task(variant, "a2")
      expect(JSON.stringify(task.state)).toBe(JSON.stringify(state))
      expect("continues_previous_turn" in task.questions).toBe(asksNoul)
    }),
  )

  it.effect("has nulls on a first turn, and no gold decision after a turn without gold", () =>
    Effect.gen(function* () {
      const { task } = yield* run({}, [turn("a", 1, { intent: null }), turn("a", 2)])
      expect(task("V1", "a1").state).toEqual({ user_message: "said a1.", previous_turn: null })
      expect(task("V2-chained", "a1").state).toMatchObject({ previous_turn: null, previous_decision: null })
      expect(task("V2-gold", "a2").state.previous_decision).toBeNull()
      expect(task("V2-chained", "a2").state.previous_decision).toEqual({ intent: "answer", answer_class: "yes" })
    }),
  )
})

describe("carrying", () => {
  const script = (continues: number, sureBefore: number) => (task) =>
    task.sample.id === "a1" ? says("event", sureBefore, 1) : says("answer", 0.6, continues)

  it.effect.each([
    { variant: "V2-chained", continues: 0.89, before: 0.99, intent: ["answer", 0.6], answerClass: "yes" },
    { variant: "V2-chained", continues: 0.9, before: 0.99, intent: ["event", 0.9], answerClass: "none" },
    { variant: "V2-chained", continues: 0.95, before: 0.4, intent: ["event", 0.4], answerClass: "none" },
    { variant: "V2-gold", continues: 0.95, before: 0.4, intent: ["unclear", 0.95], answerClass: "none" },
    { variant: "V2-told", continues: 1, before: 0.99, intent: ["answer", 0.6], answerClass: "yes" },
  ])("in $variant at $continues gives $intent", ({ variant, continues, before, intent, answerClass }) =>
    Effect.gen(function* () {
      const [first, { answers }] = (yield* run({ variants }, pair, script(continues, before))).outcomes(variant)
      expect([answers.intent.label, answers.intent.confidence]).toEqual(intent)
      expect(answers.answer_class.label).toBe(answerClass)
      expect(first.answers.intent).toEqual({ label: "event", confidence: before })
    }),
  )

  it.effect("runs down a chain, within each repeat, and keeps what the backend said", () =>
    Effect.gen(function* () {
      const { outcomes } = yield* run({ variants: ["V2-chained"], repeats: 2 }, turns(1, 3), ({ state, sample }) =>
        state.previous_turn ? says("answer", 0.6, 0.97) : says(["event", "unclear"][sample.repeat]),
      )
      const replaced = { by: "carrying", label: "answer", confidence: 0.6 }
      expect(outcomes("V2-chained", 0)[2].answers.intent).toEqual({ label: "event", confidence: 0.8, replaced })
      expect(outcomes("V2-chained", 1)[2].answers.intent.label).toBe("unclear")
    }),
  )
})

describe("a failure", () => {
  const second = (fault: string) => (task) => (task.sample.id === "c1-2" ? fails(fault) : says("answer"))
  const statuses = (outcomes) => outcomes.map(({ status }) => status).join(" ")

  it.effect("holds back only the rest of its own chain", () =>
    Effect.gen(function* () {
      const { outcomes } = yield* run({}, turns(2, 3), second("refused"))
      expect(statuses(outcomes("V2-chained"))).toBe("answered failed waiting answered answered answered")
      expect(statuses(outcomes("V2-gold"))).toBe("answered failed answered answered answered answered")
    }),
  )

  it.effect.each([
    { fault: "refused", expected: "answered refused answered" },
    { fault: "timeout", expected: "answered failed waiting" },
  ])("that is $fault gives $expected under count-wrong", ({ fault, expected }) =>
    Effect.gen(function* () {
      const { outcomes } = yield* run({ on_refusal: "count-wrong" }, turns(1, 3), second(fault))
      expect(statuses(outcomes("V2-chained"))).toBe(expected)
    }),
  )

  it.effect.each([
    { fault: "unauthorized", calls: 1 },
    { fault: "invalid", calls: 1 },
    { fault: "unusable", calls: 3 },
    { fault: "refused", calls: 32 },
  ])("of every call with $fault stops the run after $calls", ({ fault, calls }) =>
    Effect.gen(function* () {
      const { tasks, stopped } = yield* run({}, turns(40, 1), () => fails(fault))
      expect(stopped.message).toContain(fault)
      expect(tasks).toHaveLength(calls)
    }),
  )

  it.effect("of the one turn that is asked first, in every repeat, stops nothing", () =>
    Effect.gen(function* () {
      const script = (task) => (task.sample.id === "a1" ? fails("malformed") : says("answer"))
      const { stopped, outcomes } = yield* run({ repeats: 3 }, [...pair, turn("b", 1)], script)
      expect(stopped).toBeUndefined()
      expect(statuses(outcomes("V0"))).toBe("failed answered answered")
    }),
  )

  it.effect.each([
    { fault: "unavailable", calls: 33 },
    { fault: "refused", calls: 100 },
  ])("of every later call with $fault ends the run after $calls", ({ fault, calls }) =>
    Effect.gen(function* () {
      const script = (task) => (task.sample.id === "c1-1" ? says("answer") : fails(fault))
      expect((yield* run({ limits: { concurrency: 1 } }, turns(100, 1), script)).tasks).toHaveLength(calls)
    }),
  )
})

describe("for any rows", () => {
  const intents = ["answer", "event", "unclear"]
  const anyRows = FastCheck.array(
    FastCheck.tuple(FastCheck.constantFrom(..."abc"), FastCheck.constantFrom(...intents)),
    {
      minLength: 1,
      maxLength: 12,
    },
  ).map((drawn) => drawn.map(([caseId, intent], index) => turn(caseId, index, { intent })))

  /** An answer that turns on all of the request, so that any change in one shows. */
  const byHash = ({ state, sample }) => {
    const hash = Math.abs(Hash.string(JSON.stringify([state, sample])))
    return says(intents[hash % 3], (hash % 101) / 100, (hash % 7) / 6)
  }
  const settings = { variants, repeats: 2 }
  const options = { fastCheck: { numRuns: 15 } }

  it.effect.prop(
    "their order and the concurrency change nothing in the report",
    [anyRows, FastCheck.integer({ min: 2, max: 40 })],
    ([rows, concurrency]) =>
      Effect.gen(function* () {
        const serial = yield* run({ ...settings, limits: { concurrency: 1 } }, rows, byHash)
        const parallel = yield* run({ ...settings, limits: { concurrency } }, rows.toReversed(), byHash)
        expect(JSON.stringify(makeReport(parallel.record))).toBe(JSON.stringify(makeReport(serial.record)))
      }),
    options,
  )

  it.effect.prop(
    "a row's own reply and gold change none of its requests",
    [anyRows, FastCheck.nat()],
    ([rows, pick]) =>
      Effect.gen(function* () {
        const chosen = rows[pick % rows.length]
        const intent = intents[(intents.indexOf(chosen.intent) + 1) % 3]
        const changed = { ...chosen, assistant_message: "other", intent, answer_class: "no", dated: true }
        const requests = (last) =>
          Effect.map(run(settings, [...rows.filter((row) => row !== chosen), last], byHash), ({ tasks }) =>
            tasks
              .filter(({ sample }) => sample.id === chosen.turn_id)
              .map((task) => JSON.stringify(task))
              .sort(),
          )
        const before = yield* requests(chosen)
        expect(before).toHaveLength(10)
        expect(yield* requests(changed)).toEqual(before)
      }),
    options,
  )
})
