import * as Either from "effect/Either"
import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import type { Issue } from "../../base/schema/firstIssue.js"
import { didYouMean } from "../../base/text/nearest.js"
import { type Label, type Questions, readLabel } from "../../classifier/Question.js"
import { defaultConfidence, defaultGates } from "../record/Setup.js"
import type { BackendSpec } from "./BackendSpec.js"
import { conflicts } from "./conflicts.js"
import type { Invariant, Study } from "./Study.js"
import type { StudyFile } from "./StudyFile.js"

/** Where a study file lies. */
export interface Origin {
  readonly file: string
  /** The title of a study that gives none. */
  readonly name: string
  /** A path that is relative to the file, as one that can be opened. */
  readonly locate: (relative: string) => string
}

const defaultContinuation = {
  instructions: "Does the user's message only carry on from `previous_turn`, with no new meaning of its own?",
  threshold: 0.9,
}

type Path = Issue["path"]

const labelFor = (questions: Questions, name: string, label: Label, path: Path): Either.Either<Label, Issue> => {
  const question = lookup(questions, name)
  return question === undefined
    ? Either.left({ path, problem: `expected a question's name${didYouMean(name, Object.keys(questions))}` })
    : Either.mapLeft(readLabel(question)(label), (problem) => ({ path, problem }))
}

const labelsFor = (
  questions: Questions,
  given: Dictionary<Label>,
  path: Path,
): Either.Either<Dictionary<Label>, Issue> =>
  Either.all(
    Object.entries(given).map(([name, label]) =>
      Either.map(labelFor(questions, name, label, [...path, name]), (known) => [name, known] as const),
    ),
  ).pipe(Either.map((entries) => Object.fromEntries(entries)))

const invariantsOf = ({ questions, invariants = [] }: StudyFile): Either.Either<ReadonlyArray<Invariant>, Issue> =>
  Either.all(
    invariants.map(({ when = {}, unless, set }, index) =>
      Either.all({
        when: labelsFor(questions, when, ["invariants", index, "when"]),
        unless: unless ? labelsFor(questions, unless, ["invariants", index, "unless"]) : Either.right(undefined),
        set: labelsFor(questions, set, ["invariants", index, "set"]),
      }),
    ),
  )

const watchOf = ({ questions, watch = [] }: StudyFile, gated: string): Either.Either<Study["watch"], Issue> =>
  Either.all(
    watch.map(({ gold, predicted }, index) =>
      Either.all({
        gold: labelFor(questions, gated, gold, ["watch", index, "gold"]),
        predicted: labelFor(questions, gated, predicted, ["watch", index, "predicted"]),
      }),
    ),
  )

const located = (spec: BackendSpec, { locate }: Origin): BackendSpec => {
  if (spec.backend === "local" && spec.train !== undefined) return { ...spec, train: locate(spec.train) }
  if (spec.backend === "command") return { ...spec, cwd: locate(spec.cwd ?? ".") }
  return "prompt" in spec && spec.prompt !== undefined ? { ...spec, prompt: locate(spec.prompt) } : spec
}

/** YAML has no `undefined`, so a key that is there has a value. */
const withDefaults = <A extends object>(
  defaults: A,
  given: { readonly [K in keyof A]?: A[K] | undefined } = {},
): A => ({
  ...defaults,
  ...given,
})

export const resolveStudy = (file: StudyFile, origin: Origin): Either.Either<Study, Issue> =>
  Either.gen(function* () {
    const [conflict] = conflicts(file)
    if (conflict !== undefined) return yield* Either.left(conflict)
    const [name, question] = yield* Either.fromNullable(Object.entries(file.questions)[0], () => ({
      path: ["questions"],
      problem: "expected at least one question",
    }))
    const { strata, anchor } = file
    return {
      file: origin.file,
      title: file.title ?? origin.name,
      language: file.language ?? "en",
      data: origin.locate(file.data),
      columns: file.columns,
      encoding: file.encoding,
      labels: file.labels ?? "human",
      labelFile: file.label_file && origin.locate(file.label_file),
      state: file.state ?? ["user_message"],
      questions: file.questions,
      gated: { name, question },
      invariants: yield* invariantsOf(file),
      continuation: withDefaults(defaultContinuation, file.continuation),
      strata: strata ? { column: strata.column, focus: strata.focus?.toString() ?? null } : null,
      watch: yield* watchOf(file, name),
      anchor: anchor ? { data: origin.locate(anchor.data), accuracy: anchor.accuracy ?? null } : null,
      candidate: located(file.candidate, origin),
      incumbent: file.incumbent && located(file.incumbent, origin),
      variants: file.variants,
      repeats: file.repeats ?? 2,
      confidence: withDefaults(defaultConfidence, file.confidence),
      gates: withDefaults(defaultGates, file.gates),
      limits: file.limits ?? {},
      countRefusalsWrong: file.on_refusal === "count-wrong",
      cache: origin.locate(file.cache ?? ".turnout-cache"),
    }
  })
