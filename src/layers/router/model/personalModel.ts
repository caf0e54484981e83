import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { type FileError, fileError } from "../../../domain/base/files/FileError.js"
import type { Personal } from "../../../domain/router/model/EmbeddedModel.js"
import type { Paths } from "../../../services/router/Paths.js"
import { remove, writeAtomically } from "../../base/disk.js"
import { encodeModel } from "../../classifier/modelFile.js"
import { personalFile } from "./routeModelFile.js"

/** It holds hashes of the user's words, so it is for its owner alone. */
export const savePersonal = (personal: Personal): Effect.Effect<void, FileError, Paths> =>
  Effect.flatMap(personalFile, (file) => writeAtomically(file, encodeModel("personal", personal), { durable: true }))

/** Removes the model, and any draft of one that a kill left behind. Tells whether there was a model. */
export const erasePersonal: Effect.Effect<boolean, FileError, Paths> = Effect.gen(function* () {
  const { dir, base } = path.parse(yield* personalFile)
  const names = yield* Effect.try({
    try: () => (fs.existsSync(dir) ? fs.readdirSync(dir) : []),
    catch: fileError("read", dir),
  })
  for (const name of names) if (name.startsWith(base)) yield* remove(path.join(dir, name))
  return names.includes(base)
})
