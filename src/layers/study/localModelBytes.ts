import type * as Either from "effect/Either"
import type { LocalModel } from "../../domain/study/local/LocalModel.js"
import { decodeModel, encodeModel } from "../classifier/modelFile.js"

export const encodeLocalModel = (model: LocalModel): Uint8Array => encodeModel("local", model)

/** The model, or what is wrong with the bytes. They are copied, since typed arrays must lie on a multiple of four. */
export const decodeLocalModel = (bytes: Uint8Array): Either.Either<LocalModel, string> =>
  decodeModel("local", Buffer.from(new Uint8Array(bytes).buffer))
