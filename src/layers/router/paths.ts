import * as Layer from "effect/Layer"
import { Paths } from "../../services/router/Paths.js"
import { foldersIn } from "./folders.js"

export const layerEnvironment: Layer.Layer<Paths> = Layer.sync(Paths, () => foldersIn(process.env))
