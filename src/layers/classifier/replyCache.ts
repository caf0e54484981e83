import { createHash } from "node:crypto"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { ReplyCache } from "../../services/classifier/ReplyCache.js"
import { readText, writeAtomically } from "../base/disk.js"

const format = 1
/** Ours alone, so that naming a folder of their own costs users neither a file nor their .gitignore. */
const subfolder = "replies"
const decodeFile = Schema.decodeUnknownOption(
  Schema.parseJson(Schema.Struct({ format: Schema.Int, entry: Schema.optional(Schema.Unknown) })),
)

/**
 * A file for each entry, named by the key's hash and renamed into place. So a kill or a damaged file costs one entry,
 * and runs that share the folder need no lock.
 */
const inFolder = (folder: string): ReplyCache["Type"] => {
  const fileOf = (key: string): string => {
    const hash = createHash("sha256").update(key).digest("hex")
    return path.join(folder, subfolder, hash.slice(0, 2), `${hash.slice(2)}.json`)
  }
  return {
    get: (key) =>
      Effect.gen(function* () {
        const file = fileOf(key)
        const stored = Option.flatMap(yield* readText(file), decodeFile)
        if (Option.isSome(stored) && stored.value.format > format) {
          return yield* new InputError({ file, problem: "a newer turnout wrote this cache; upgrade turnout to use it" })
        }
        return Option.flatMapNullable(stored, ({ entry }) => entry)
      }),
    put: (key, entry) => writeAtomically(fileOf(key), `${JSON.stringify({ format, entry })}\n`),
  }
}

/** Makes the folder and has git ignore it, which also shows that it can be written before anything is paid for. */
export const layerFolder = (folder: string): Layer.Layer<ReplyCache, FileError> =>
  Layer.effect(
    ReplyCache,
    Effect.as(writeAtomically(path.join(folder, subfolder, ".gitignore"), "*\n"), inFolder(folder)),
  )

/** Reads a folder and leaves the disk as it is: what is put is dropped. */
export const layerFolderReadOnly = (folder: string): Layer.Layer<ReplyCache> =>
  Layer.succeed(ReplyCache, { get: inFolder(folder).get, put: () => Effect.void })

export const layerMemory: Layer.Layer<ReplyCache> = Layer.sync(ReplyCache, () => {
  const entries = new Map<string, unknown>()
  return {
    get: (key) => Effect.sync(() => Option.fromNullable(entries.get(key))),
    put: (key, entry) => Effect.sync(() => void entries.set(key, entry)),
  }
})
