import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { ReplyCache } from "../../services/classifier/ReplyCache.js"
import { readText, writeAtomically } from "../base/disk.js"

const format = 2
/** Ours alone, so that naming a folder of their own costs users neither a file nor their .gitignore. */
const subfolder = "replies"

const CacheFile = Schema.Struct({
  format: Schema.Int,
  encrypted: Schema.optional(Schema.String),
  /** Format 1 kept its entry in the clear, and with no date. */
  entry: Schema.optional(Schema.Object),
})
const decodeFile = Schema.decodeUnknownOption(Schema.parseJson(CacheFile))

const sha256 = (text: string): Buffer => createHash("sha256").update(text).digest()

/** A reply may quote the user's text. So it is encrypted with its own key, which only the row's holder can make. */
const secretOf = (key: string): Buffer => sha256(`secret ${key}`)

const encrypt = (key: string, entry: unknown): string => {
  const nonce = randomBytes(12)
  const cipher = createCipheriv("aes-256-gcm", secretOf(key), nonce)
  const body = Buffer.concat([cipher.update(JSON.stringify(entry)), cipher.final()])
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64")
}

/** None where the file is damaged. */
const decrypt = Option.liftThrowable((key: string, encrypted: string): unknown => {
  const bytes = Buffer.from(encrypted, "base64")
  const cipher = createDecipheriv("aes-256-gcm", secretOf(key), bytes.subarray(0, 12), { authTagLength: 16 })
  cipher.setAuthTag(bytes.subarray(12, 28))
  return JSON.parse(Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString())
})

const dayWritten = Option.liftThrowable((file: string): string => fs.statSync(file).mtime.toISOString().slice(0, 10))

/**
 * A file for each entry, named by the key's hash and renamed into place. So a kill or a damaged file costs one entry,
 * and runs that share the folder need no lock.
 */
const inFolder = (folder: string): ReplyCache["Type"] => {
  const fileOf = (key: string): string => {
    const hash = sha256(key).toString("hex")
    return path.join(folder, subfolder, hash.slice(0, 2), `${hash.slice(2)}.json`)
  }
  return {
    get: (key) =>
      Effect.gen(function* () {
        const file = fileOf(key)
        const stored = Option.getOrUndefined(Option.flatMap(yield* readText(file), decodeFile))
        if (stored === undefined) return Option.none()
        if (stored.format > format) {
          return yield* new InputError({ file, problem: "a newer turnout wrote this cache; upgrade turnout to use it" })
        }
        return stored.encrypted === undefined
          ? Option.map(dayWritten(file), (day) => ({ ...stored.entry, day }))
          : decrypt(key, stored.encrypted)
      }),
    put: (key, entry) =>
      writeAtomically(fileOf(key), `${JSON.stringify({ format, encrypted: encrypt(key, entry) })}\n`),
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
