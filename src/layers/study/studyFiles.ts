import * as path from "node:path"
import * as Effect from "effect/Effect"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import { parseStudy } from "../../domain/study/file/parseStudy.js"
import type { Study } from "../../domain/study/file/Study.js"
import { readSmallText } from "../base/disk.js"

/** Most are called study.yaml, and then the folder says more. */
const nameOf = (file: string): string => {
  const { dir, name } = path.parse(path.resolve(file))
  return (name === "study" && path.basename(dir)) || name
}

/** Reads and checks a study file. It opens none of the files that the study names. */
export const loadStudy = (file: string): Effect.Effect<Study, InputError | FileError> =>
  Effect.flatMap(readSmallText(file), (text) =>
    parseStudy(text, {
      file,
      name: nameOf(file),
      locate: (relative) => (path.isAbsolute(relative) ? relative : path.join(path.dirname(file), relative)),
    }),
  )
