import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { Terminal } from "@effect/platform/Terminal"
import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { countOf } from "../../../domain/base/statistics/summaries.js"
import { counted } from "../../../domain/base/text/counted.js"
import { didYouMean } from "../../../domain/base/text/nearest.js"
import { isModelMade } from "../../../domain/study/dataset/goldSource.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { type LabellingTask, nextPrompt, startSession } from "../../../domain/study/labelling/LabellingSession.js"
import * as ReportStoreLayers from "../../../layers/study/reportStore.js"
import * as LabelScreenLayers from "../../../layers/study/terminalScreen.js"
import { openLabelFile } from "../../../services/study/data/labelFile.js"
import { runSession } from "../../../services/study/data/runSession.js"
import { ReportStore } from "../../../services/study/ReportStore.js"
import { StudyFiles } from "../../../services/study/StudyFiles.js"
import { say, warn } from "../../output.js"
import { UsageError } from "../../UsageError.js"
import { layerTables, pointAtCopy } from "./tables.js"

export interface LabelFlags {
  readonly study: string
  readonly question: string | undefined
  readonly errors: string | undefined
  readonly encoding: string | undefined
}

const taskFor = (
  study: Study,
  { question, errors }: LabelFlags,
): Effect.Effect<LabellingTask, ReadError, ReportStore> => {
  const questions = Object.keys(study.questions)
  if (errors !== undefined) {
    return Effect.map(
      Effect.flatMap(ReportStore, (store) => store.read(errors)),
      ({ meta }) => {
        const listed = meta.errors.flatMap(({ gold, predicted, examples }) =>
          examples.map(({ turn_id }) => [turn_id, `gold ${gold} → ${predicted ?? "no answer"}`] as const),
        )
        return { _tag: "Sketches", errors: new Map(listed) }
      },
    )
  }
  return question === undefined || questions.includes(question)
    ? Effect.succeed({ _tag: "Labels", questions: question === undefined ? questions : [question] })
    : new InputError({
        file: "--question",
        problem: `expected one of ${questions.join(", ")}${didYouMean(question, questions)}`,
      })
}

export const label = (flags: LabelFlags): Effect.Effect<void, ReadError | UsageError, Terminal | CommandExecutor> =>
  Effect.gen(function* () {
    const study = yield* (yield* StudyFiles).load(flags.study, flags.encoding)
    const task = yield* taskFor(study, flags)
    const file = yield* openLabelFile(study)
    const start = startSession(study, task, file.entries)
    const [verb, done] = task._tag === "Labels" ? ["label", "Labelled"] : ["sketch", "Sketched"]
    if (start.entries.length === 0) {
      yield* say(`Nothing is left to ${verb} in ${file.file}.`)
      const ofModel = countOf(file.entries, ({ cells }) => isModelMade(cells.gold_source ?? study.labels))
      if (task._tag === "Sketches" || ofModel === 0) return
      return yield* warn(
        `a model made the gold of ${counted(ofModel, "turn")}. To label those afresh, take all their labels out of the file`,
      )
    }
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      return yield* new UsageError({
        message: "data label needs a terminal. Without one, use data export and data merge",
      })
    }

    const end = yield* Effect.provide(runSession(file, start), LabelScreenLayers.layerTerminal)
    const left = end.entries.filter((entry) => nextPrompt(study, task, entry) !== undefined).length
    const next = left > 0 ? `${counted(left, "turn")} left: the same command goes on from there.` : "None is left."
    yield* say(`${done} ${counted(end.entries.length - left, "turn")} in ${file.file}. ${next}`)
    if (end.history.some(({ inverse }) => inverse !== undefined)) yield* pointAtCopy(study, file.file)
  }).pipe(Effect.scoped, Effect.provide([layerTables, ReportStoreLayers.layerFiles]))
