import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { InputError } from "../../domain/base/files/InputError.js"
import { parseStudy } from "../../domain/study/file/parseStudy.js"
import { StudyFiles } from "../../services/study/StudyFiles.js"
import { readSmallText, readText, writeAtomically } from "../base/disk.js"

/** Most are called study.yaml, and then the folder says more. */
const nameOf = (file: string): string => {
  const { dir, name } = path.parse(path.resolve(file))
  return (name === "study" && path.basename(dir)) || name
}

const load: StudyFiles["Type"]["load"] = (file, encoding) =>
  Effect.gen(function* () {
    const study = yield* parseStudy(yield* readSmallText(file), {
      file,
      name: nameOf(file),
      locate: (relative) => (path.isAbsolute(relative) ? relative : path.join(path.dirname(file), relative)),
    })
    return { ...study, encoding: encoding ?? study.encoding }
  }).pipe(Effect.withSpan("StudyFiles.load"))

const create: StudyFiles["Type"]["create"] = (texts) =>
  Effect.gen(function* () {
    for (const [file, text] of texts) {
      if (Option.exists(yield* readText(file), (existing) => existing !== text)) {
        return yield* new InputError({ file, problem: "already exists; name another folder" })
      }
    }
    for (const [file, text] of texts) yield* writeAtomically(file, text)
  }).pipe(Effect.withSpan("StudyFiles.create"))

export const layerFiles: Layer.Layer<StudyFiles> = Layer.succeed(StudyFiles, {
  load,
  create,
  text: (file) => Effect.withSpan(readSmallText(file), "StudyFiles.text"),
})
