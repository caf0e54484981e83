import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { FileError } from "../../../domain/base/files/FileError.js"
import { type EmbeddedModel, guess, type Personal } from "../../../domain/router/model/EmbeddedModel.js"
import { explain } from "../../../domain/router/model/explain.js"
import { ModelDamaged, type ModelError, RouteModel } from "../../../services/router/model/RouteModel.js"
import { Paths } from "../../../services/router/Paths.js"
import { readBytes } from "../../base/disk.js"
import { packageRoot } from "../../base/packageRoot.js"
import { decodeModel, type ModelKind } from "../../classifier/modelFile.js"

export const shippedFile: string = path.join(packageRoot, "model", "router.bin")

export const personalFile: Effect.Effect<string, never, Paths> = Effect.map(Paths, ({ turnout }) =>
  path.join(turnout, "personal-model.bin"),
)

const read = <Model>(kind: ModelKind, file: string): Effect.Effect<Option.Option<Model>, ModelError> =>
  Effect.flatMap(readBytes(file), (bytes) =>
    Option.isNone(bytes)
      ? Effect.succeedNone
      : Either.mapBoth(decodeModel<Model>(kind, bytes.value), {
          onLeft: (problem) => new ModelDamaged({ path: file, problem }),
          onRight: Option.some,
        }),
  )

export const readShipped: Effect.Effect<EmbeddedModel, ModelError> = Effect.flatMap(
  read<EmbeddedModel>("shipped", shippedFile),
  Either.fromOption(() => new FileError({ action: "read", path: shippedFile, code: "ENOENT" })),
)

const load = (file: string): Effect.Effect<{ model: EmbeddedModel; damage: Option.Option<ModelError> }, ModelError> =>
  Effect.gen(function* () {
    const shipped = yield* readShipped
    const found = yield* Effect.either(read<Personal>("personal", file))
    const personal = Option.getOrUndefined(Option.flatten(Either.getRight(found)))
    return { model: { ...shipped, personal }, damage: Either.getLeft(found) }
  })

/** The shipped model, under the personal one where that is sound. No file is read before the first use. */
export const makeFile: Effect.Effect<RouteModel["Type"], never, Paths> = Effect.gen(function* () {
  const loaded = yield* Effect.cached(load(yield* personalFile))
  return {
    guess: (request) => Effect.map(loaded, ({ model }) => guess(model, request)),
    explain: (request) => Effect.map(loaded, ({ model }) => explain(model, request)),
    status: Effect.map(loaded, ({ model, damage }) => ({ inUse: model.personal ? "personal" : "shipped", damage })),
  }
})

export const layerFile: Layer.Layer<RouteModel, never, Paths> = Layer.effect(RouteModel, makeFile)
