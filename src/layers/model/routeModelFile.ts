import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { FileError } from "../../domain/files/FileError.js"
import { explain, guess, type Router } from "../../domain/model/router/Router.js"
import { ModelDamaged, type ModelError, type ModelStatus, RouteModel } from "../../services/model/RouteModel.js"
import { Paths } from "../../services/Paths.js"
import { readBytes } from "../files/disk.js"
import { packageRoot } from "../files/packageRoot.js"
import { decodeModel } from "./modelFile.js"

export const shippedFile: string = path.join(packageRoot, "model", "router.bin")

const read = (file: string): Effect.Effect<Option.Option<Router>, ModelError> =>
  Effect.flatMap(readBytes(file), (bytes) =>
    Option.isNone(bytes)
      ? Effect.succeedNone
      : Either.mapBoth(decodeModel<Router>(bytes.value), {
          onLeft: (problem) => new ModelDamaged({ path: file, problem }),
          onRight: Option.some,
        }),
  )

const readShipped = Effect.flatMap(read(shippedFile), (router) =>
  Either.fromOption(router, () => new FileError({ action: "read", path: shippedFile, code: "ENOENT" })),
)

const load = (folder: string): Effect.Effect<ModelStatus & { readonly router: Router }, ModelError> =>
  Effect.gen(function* () {
    const personal = yield* Effect.either(read(path.join(folder, "personal-model.bin")))
    const router = Option.flatten(Either.getRight(personal))
    return Option.isSome(router)
      ? { router: router.value, inUse: "personal", damage: Option.none() }
      : { router: yield* readShipped, inUse: "shipped", damage: Either.getLeft(personal) }
  })

/** The personal model where there is a sound one, else the shipped one. No file is read before the first use. */
export const layerFile: Layer.Layer<RouteModel, never, Paths> = Layer.effect(
  RouteModel,
  Effect.gen(function* () {
    const loaded = yield* Effect.cached(load((yield* Paths).turnout))
    return {
      guess: (request) => Effect.map(loaded, ({ router }) => guess(router, request)),
      explain: (request) => Effect.map(loaded, ({ router }) => explain(router, request)),
      status: Effect.map(loaded, ({ inUse, damage }) => ({ inUse, damage })),
    }
  }),
)
