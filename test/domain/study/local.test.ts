import { assert, describe, expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { keyOf } from "../../../src/domain/base/hash.js"
import { answerWith } from "../../../src/domain/study/local/LocalModel.js"
import { foldFinder, fromStudyData, fromTrainFile } from "../../../src/domain/study/local/TrainingSet.js"
import { calibrate, crossValidation, onAllRows, trainFolds } from "../../../src/domain/study/local/training.js"
import { decodeLocalModel, encodeLocalModel } from "../../../src/layers/study/localModelBytes.js"
import { datasetOf, studyOf, turn } from "../../support/study.js"

const study = studyOf({
  questions: { intent: { type: "choice", criteria: { answer: null, event: null, unclear: null } } },
  invariants: [],
})
const { questions } = study

type Said = readonly [text: string, intent: string | null]

const rowsOf = (cases: ReadonlyArray<ReadonlyArray<Said>>) =>
  datasetOf(
    cases.flatMap((turns, at) =>
      turns.map(([user_message, intent], step) => turn(`c${at}-`, step + 1, { user_message, intent })),
    ),
    study,
  ).rows
const singles = (rows: ReadonlyArray<Said>) => rowsOf(rows.map((row) => [row]))
const repeat = <A>(count: number, make: (at: number) => A) => Array.from({ length: count }, (_, at) => make(at))
const parcels = (count: number) => repeat(count, (at): Said => [`my parcel ${at} is late`, "event"])
const refunds = (count: number) => repeat(count, (at): Said => [`我想要退款 ${at}`, "answer"])

const modelsOf = ({ job, calibratedBy }: ReturnType<typeof onAllRows>) => {
  const results = [...trainFolds(job)]
  return calibratedBy.map((others, own) =>
    calibrate(
      results[own],
      others.map((other) => results[other]),
    ),
  )
}

/** Each row with the answer of the model that was kept from it. */
const crossValidated = (rows: ReturnType<typeof rowsOf>) => {
  const set = Either.getOrThrow(fromStudyData(study, rows))
  const models = modelsOf(crossValidation(set, "V0"))
  const foldOf = foldFinder(set)
  const answers = rows.map(({ turnId, state, gold }) => ({
    gold: gold.intent,
    ...answerWith(models[foldOf(turnId, state)], { state, questions }).intent,
  }))
  return { answers, wrong: answers.filter(({ gold, label }) => gold !== label), warnings: set.warnings }
}

describe("cross-validation", () => {
  it.each([
    [100, [1, 2, 3, 4], [0, 1, 2, 3]],
    [1500, [1, 2], [0, 1]],
    [3000, [1], [0]],
  ])("of %i rows calibrates each model on the first other folds that give enough trials", (count, first, last) => {
    const set = Either.getOrThrow(fromStudyData(study, singles([...parcels(count / 2), ...refunds(count / 2)])))
    const { job, calibratedBy } = crossValidation(set, "V0")
    assert.deepEqual([calibratedBy[0], calibratedBy[4]], [first, last])
    for (const fold of calibratedBy.flat()) assert.deepEqual(job.folds[fold], set.folds[fold])
  })

  const said = FastCheck.tuple(
    FastCheck.tuple(FastCheck.nat(60), FastCheck.constantFrom("text #", "Text  #!", "ＴＥＸＴ #?")).map(([n, form]) =>
      form.replace("#", String(n)),
    ),
    FastCheck.constantFrom("answer", "event"),
  )
  const cases = FastCheck.array(FastCheck.array(said, { minLength: 1, maxLength: 3 }), { minLength: 25, maxLength: 40 })

  it.prop(
    "tries every row once, and never on a model that saw its case or its text",
    [cases],
    ([drawn]) => {
      const rows = rowsOf(drawn)
      const { folds } = Either.getOrThrow(fromStudyData(study, rows))
      const marksOf = ({ caseId, state }) => [caseId, String(state.user_message).replace(/\D/g, "")]
      assert.sameMembers(
        folds.flatMap(({ unseen }) => unseen),
        [...rows],
      )
      for (const { seen, unseen } of folds) {
        const hidden = new Set(unseen.flatMap(marksOf))
        assert.isEmpty(seen.flatMap(marksOf).filter((mark) => hidden.has(mark)))
      }
    },
    { fastCheck: { seed: 1, numRuns: 40 } },
  )

  it("can't learn by heart the labels of texts that come six times", () => {
    const noise = repeat(100, (at): Said => [`w${at}`, keyOf(`label ${at}`) % 2 ? "answer" : "event"])
    const { wrong, answers } = crossValidated(singles(repeat(6, () => noise).flat()))
    expect(wrong.length / answers.length).toBeGreaterThan(0.3)
    expect(wrong.filter(({ confidence }) => confidence > 0.9)).toEqual([])
  })

  it("learns from ten rows", () => {
    expect(crossValidated(singles([...parcels(5), ...refunds(5)])).wrong).toEqual([])
  })

  it("spreads a rare label over the folds", () => {
    const rare = repeat(5, (at): Said => [`hmm whatever maybe ${at}`, "unclear"])
    const { wrong, warnings } = crossValidated(singles([...parcels(200), ...refunds(20), ...rare]))
    expect([wrong, warnings]).toEqual([[], []])
  })

  it("gets a label of one row wrong, and names it", () => {
    const { wrong, warnings } = crossValidated(singles([...parcels(30), ["hmm", "unclear"]]))
    expect(wrong.map(({ gold }) => gold)).toEqual(["unclear"])
    expect(warnings[0].en).toContain("intent = unclear")
  })

  it("answers rows that have no gold", () => {
    const { wrong } = crossValidated(singles([...parcels(10), ...refunds(10), ["the parcel is late", null]]))
    expect(wrong).toMatchObject([{ gold: undefined, label: "event" }])
  })

  it("answers an anchor's row by a model that has not seen its text, whatever its id", () => {
    const set = Either.getOrThrow(fromStudyData(study, singles([...parcels(10), ...refunds(10)])))
    const [first, last] = [set.folds[0].unseen[0], set.folds[4].unseen[0]]
    expect(foldFinder(set)(first.turnId, last.state)).toBe(4)
  })

  it.each([
    ["nine rows", singles([...parcels(5), ...refunds(4)]), "found 9, expected at least 10"],
    ["one label", singles(parcels(12)), "only one class"],
    ["one case", rowsOf([[...parcels(6), ...refunds(6)]]), "too few different cases and texts"],
    ["one text", singles(repeat(12, (at) => ["hi", at % 2 ? "event" : "answer"])), "too few different cases and texts"],
  ])("refuses %s", (_, rows, problem) => {
    expect(Either.getOrThrow(Either.flip(fromStudyData(study, rows))).message).toContain(problem)
  })
})

it("refuses a train file that is a copy of the data", () => {
  const rows = singles([...parcels(10), ...refunds(10)])
  const { message } = Either.getOrThrow(Either.flip(fromTrainFile(study, "copy.csv", rows, rows)))
  expect(message).toContain("20 of its rows are the study's too")
})

describe("a model's bytes", () => {
  const rows = singles([...parcels(10), ...refunds(10)])
  const [model] = modelsOf(onAllRows(Either.getOrThrow(fromStudyData(study, rows)), "V0"))
  const bytes = encodeLocalModel(model)

  it("give the model back, wherever they lie in a buffer", () => {
    const shifted = Buffer.concat([Buffer.alloc(1), bytes]).subarray(1)
    expect(decodeLocalModel(shifted)).toEqual(Either.right(model))
  })

  it("hold no word of a row", () => {
    for (const word of ["parcel", "退款"]) {
      for (const encoding of ["utf8", "utf16le"]) expect(Buffer.from(bytes).includes(word, 0, encoding)).toBe(false)
    }
  })

  it("are refused when cut short", () => {
    expect(decodeLocalModel(bytes.subarray(0, -1))).toEqual(Either.left("it is damaged"))
  })
})
