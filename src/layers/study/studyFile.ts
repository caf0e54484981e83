import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { decodeText } from "../../domain/files/decodeText.js"
import { type FileError, fileError } from "../../domain/files/FileError.js"
import { InputError } from "../../domain/files/InputError.js"
import { parseStudy } from "../../domain/study/file/parseStudy.js"
import type { Study } from "../../domain/study/file/Study.js"

const maxBytes = 2 ** 20

/** The text of a study file or a prompt. */
export const readSmallText = (file: string): Effect.Effect<string, InputError | FileError> =>
  Effect.gen(function* () {
    const read = <A>(action: () => A) => Effect.try({ try: action, catch: fileError("read", file) })
    const { size } = yield* read(() => fs.statSync(file))
    if (size > maxBytes) return yield* new InputError({ file, problem: "is over the limit of 1 MB" })
    return yield* decodeText(yield* read(() => fs.readFileSync(file)), file)
  })

/** Reads and checks a study file. It opens none of the files that the study names. */
export const loadStudy = (file: string): Effect.Effect<Study, InputError | FileError> =>
  Effect.flatMap(readSmallText(file), (text) =>
    parseStudy(text, {
      file,
      name: path.parse(file).name,
      locate: (relative) => (path.isAbsolute(relative) ? relative : path.join(path.dirname(file), relative)),
    }),
  )
