import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import { countOf } from "../../../domain/base/statistics/summaries.js"
import type { Localised } from "../../../domain/base/text/Language.js"
import { labelsOf } from "../../../domain/classifier/Question.js"
import { noUsage } from "../../../domain/classifier/remote/Reply.js"
import type { DataRow } from "../../../domain/study/dataset/Dataset.js"
import type { LocalSpec } from "../../../domain/study/file/BackendSpec.js"
import { continuesQuestion, type Study } from "../../../domain/study/file/Study.js"
import { type Subject, subjectOf } from "../../../domain/study/local/QuestionModel.js"
import { lengthRead } from "../../../domain/study/local/stateBags.js"
import { continuationIn, type Material, trainVariant } from "../../../domain/study/local/training.js"
import type { Side } from "../../../domain/study/run/Plan.js"
import type { TableReader } from "../../tables/TableReader.js"
import { type Backend, free, type Task } from "../Backend.js"
import { loadDataset } from "../loadDataset.js"

const limits = { fewestLabels: 10, rows: 100_000, characters: 10_000_000 }

const loadMaterial = (study: Study, file: string): Effect.Effect<Material, InputError | FileError, TableReader> =>
  Effect.gen(function* () {
    if (file === study.data) {
      const problem = "is the study's data file too. A model that is tried on its own training rows proves nothing"
      return yield* new InputError({ file, problem })
    }
    const { rows } = yield* loadDataset(study, { file, purpose: "train" })
    const { name, question } = study.gated
    const refuse = (problem: string): InputError => new InputError({ file, field: name, problem })
    const labelled = rows.filter(({ gold }) => lookup(gold, name) !== undefined).length
    if (labelled < limits.fewestLabels) {
      return yield* refuse(`too few labels to train on: found ${labelled}, expected at least ${limits.fewestLabels}`)
    }
    if (rows.length > limits.rows) {
      return yield* refuse(`too many rows to train on: found ${rows.length}, expected at most ${limits.rows}`)
    }
    const characters = lengthRead(rows.flatMap((row) => [row.state, row.previousTurn ?? {}].flatMap(Object.values)))
    if (characters > limits.characters) {
      return yield* refuse(`too much text to train on: ${characters} characters, expected at most ${limits.characters}`)
    }
    const [first, second] = subjectOf(name, question, rows).labels
    if (second === undefined) {
      return yield* refuse(`only one class to train on: every label is "${first}", expected at least two`)
    }
    const subjects = Object.entries(study.questions).map((entry) => subjectOf(...entry, rows))
    return { study, rows, subjects: subjects.filter(({ labels }) => labels.length > 0) }
  })

const untaught = ({ questions }: Study, subjects: ReadonlyArray<Subject>): ReadonlyArray<Localised> =>
  Object.entries(questions).flatMap(([name, question]) => {
    const taught = subjects.find((subject) => subject.name === name)?.labels ?? []
    const missing = labelsOf(question).filter((label) => !taught.includes(label))
    if (missing.length === 0) return []
    return {
      en: `no training row has ${name} = ${missing.join(", ")}, so the local model never answers so`,
      zh: `训练数据中没有 ${name} = ${missing.join("、")}，因此本地模型不会给出这个答案`,
    }
  })

const identityOf = ({ turnId, state }: DataRow): string => JSON.stringify([turnId, state])

/** By id and text together: either alone is often the same in two sound files. */
const overlap = (training: ReadonlyArray<DataRow>, { passes }: Side): ReadonlyArray<Localised> => {
  const learnt = new Set(training.map(identityOf))
  const tried = [...new Set(passes.map(({ rows }) => rows))].flat()
  const shared = countOf(tried, (row) => learnt.has(identityOf(row)))
  if (shared === 0) return []
  return [
    {
      en: `The local model was trained on ${shared} of the ${tried.length} rows that it is tried on, so its figures flatter it.`,
      zh: `本地模型的 ${tried.length} 条测试样本中有 ${shared} 条也在训练数据里，其指标会偏高。`,
    },
  ]
}

/** The embedded model's trainer on a user's own labels. Each variant is trained when it is first asked. */
export const localBackend = (
  study: Study,
  side: Side,
  { train }: LocalSpec,
): Effect.Effect<Backend, InputError | FileError, TableReader> =>
  Effect.gen(function* () {
    const material = yield* loadMaterial(study, train)
    const trained = yield* Effect.cachedFunction((variant: Task["variant"]) =>
      Effect.sync(() => trainVariant(material, variant)),
    )
    return {
      model: "local",
      pinned_model: null,
      price: free,
      makesCalls: false,
      answersOnly: [...material.subjects.map(({ name }) => name), continuesQuestion],
      warnings: [...overlap(material.rows, side), ...untaught(study, material.subjects)],
      answer: ({ variant, state, questions }) =>
        Effect.gen(function* () {
          const classify = yield* trained(variant)
          const [took, own] = yield* Effect.timed(Effect.sync(() => classify(state)))
          const asked = lookup(questions, continuesQuestion) !== undefined
          const answers = asked ? { ...own, [continuesQuestion]: continuationIn(study, state, own) } : own
          return { model: null, answers, usage: noUsage, ms: Number(Duration.toMillis(took).toFixed(3)) }
        }),
    }
  })
