import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { readSmallText, readText, writeAtomically } from "../../layers/base/disk.js"
import { packageRoot } from "../../layers/base/packageRoot.js"
import { say } from "../output.js"

const names = ["study.yaml", "turns.jsonl", "train.jsonl"]

const quoted = (file: string): string => (/^[\w./\\:-]+$/.test(file) ? file : `"${file}"`)

/** Copies the starter study. It replaces nothing: a file that differs from ours is the user's work. */
export const init = (folder: string): Effect.Effect<void, InputError | FileError> =>
  Effect.gen(function* () {
    const copies = yield* Effect.forEach(names, (name) =>
      Effect.gen(function* () {
        const file = path.join(folder, name)
        const text = yield* readSmallText(path.join(packageRoot, "examples", "starter", name))
        if (Option.exists(yield* readText(file), (existing) => existing !== text)) {
          return yield* new InputError({ file, problem: "already exists; name another folder" })
        }
        return { file, text }
      }),
    )
    for (const { file, text } of copies) yield* writeAtomically(file, text)
    const [study, out] = [path.join(folder, "study.yaml"), path.join(folder, "report")].map(quoted)
    yield* say(`Wrote a study over made-up rows. It needs no key:\n\n  turnout study run ${study} --out ${out}`)
  })
