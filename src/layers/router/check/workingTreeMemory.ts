import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { isDocument } from "../../../domain/router/check/documents.js"
import { WorkingTree } from "../../../services/router/check/WorkingTree.js"

/** A project of one folder, from names to contents. The map is read at each call, so a test edits by changing it. */
export const layerMemory = (files: ReadonlyMap<string, string> = new Map()): Layer.Layer<WorkingTree> =>
  Layer.succeed(WorkingTree, {
    foldersUpFrom: (path) =>
      Effect.sync(() => [{ path, names: [...files.keys()], read: (name) => files.get(name) ?? "" }]),
    packagesBelow: () => Effect.succeed([]),
    otherWorktrees: () => Effect.succeed([]),
    digest: () => Effect.sync(() => JSON.stringify([...files].filter(([name]) => !isDocument(name)).sort())),
  })
