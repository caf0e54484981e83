import * as path from "node:path"
import * as Effect from "effect/Effect"
import type { ReadError } from "../../domain/base/files/InputError.js"
import { percent, whole } from "../../domain/base/text/numbers.js"
import type { ExportedArm } from "../../domain/study/export/Export.js"
import { seesPreviousDecision, seesPreviousTurn } from "../../domain/study/Variant.js"
import * as ExportStoreLayers from "../../layers/study/exportStore.js"
import * as ReportStoreLayers from "../../layers/study/reportStore.js"
import * as TrainerLayers from "../../layers/study/trainer.js"
import { ExportStore } from "../../services/study/export/ExportStore.js"
import { exportStudy } from "../../services/study/export/exportStudy.js"
import { StudyFiles } from "../../services/study/StudyFiles.js"
import { say, warn } from "../output.js"
import { layerTables } from "./data/tables.js"

export interface ExportFlags {
  readonly file: string
  readonly out: string | undefined
  readonly report: string | undefined
  readonly encoding: string | undefined
}

const summary = (out: string, { study, state, variant, backend }: ExportedArm): string => {
  const inputs = [
    ...state,
    ...(seesPreviousTurn(variant) ? ["previous_turn"] : []),
    ...(seesPreviousDecision(variant) ? ["previous_decision"] : []),
  ]
  return [
    `Wrote the ${backend.backend} classifier to ${out}.`,
    `The study found it right on ${percent(study.accuracy)} of ${whole(study.rows)} rows, and its verdict is ${study.verdict}.`,
    `It reads ${inputs.join(", ")}.`,
    study.cutoff === null
      ? "No cut-off was shown safe, so it marks no answer as accepted."
      : `It accepts an answer from a confidence of ${study.cutoff}.`,
  ].join("\n")
}

export const exportClassifier = (flags: ExportFlags): Effect.Effect<void, ReadError> =>
  Effect.gen(function* () {
    const beside = (name: string): string => path.join(path.dirname(flags.file), name)
    const { out = beside("classifier.turnout"), report = beside("report") } = flags
    const exported = yield* exportStudy(yield* (yield* StudyFiles).load(flags.file, flags.encoding), report)
    yield* (yield* ExportStore).write(out, exported)
    yield* say(summary(out, exported))
    const { verdict, settled } = exported.study
    if (verdict !== "pass") yield* warn(`the verdict is ${verdict}, and not pass. Read the report before you ship this`)
    else if (!settled) yield* warn("the pass is not settled: more rows could change it")
  }).pipe(
    Effect.provide([
      layerTables,
      ReportStoreLayers.layerFiles,
      ExportStoreLayers.layerFiles,
      TrainerLayers.layerThreads,
    ]),
  )
