import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { ModelStore } from "../../../services/router/model/ModelStore.js"
import type { Paths } from "../../../services/router/Paths.js"
import { namesIn, remove, writeAtomically } from "../../base/disk.js"
import { encodeModel } from "../../classifier/modelFile.js"
import { personalFile, readShipped } from "./routeModelFile.js"

/** Removes a file, and any draft of it that a kill left behind. Tells whether the file was there. */
const erase = (file: string): Effect.Effect<boolean, FileError> =>
  Effect.gen(function* () {
    const { dir, base } = path.parse(file)
    const names = yield* namesIn(dir)
    for (const name of names) if (name.startsWith(base)) yield* remove(path.join(dir, name))
    return names.includes(base)
  })

/** The personal model holds hashes of the user's words, so its file is for its owner alone. */
export const layerFiles: Layer.Layer<ModelStore, never, Paths> = Layer.effect(
  ModelStore,
  Effect.map(personalFile, (file) => ({
    shipped: Effect.withSpan(readShipped, "ModelStore.shipped"),
    savePersonal: (personal) =>
      writeAtomically(file, encodeModel("personal", personal), { durable: true }).pipe(
        Effect.withSpan("ModelStore.savePersonal"),
      ),
    erasePersonal: Effect.withSpan(erase(file), "ModelStore.erasePersonal"),
  })),
)
