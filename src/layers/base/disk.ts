/**
 * Whole-file reads and atomic writes, straight over `node:fs`. They are synchronous, since a command that must start
 * fast can afford neither the platform's FileSystem layer nor a trip through the thread pool.
 */

import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { decodeText } from "../../domain/base/files/decodeText.js"
import { FileError, fileError } from "../../domain/base/files/FileError.js"
import { InputError, type ReadError } from "../../domain/base/files/InputError.js"
import { makeFolders, replaceFile, type WriteOptions } from "./replaceFile.js"

export { ownerOnly, type WriteOptions } from "./replaceFile.js"

/** Runs calls of `node:fs` on a file. What they throw becomes a `FileError`. */
export const tryFile = <A>(action: FileError["action"], file: string, calls: () => A): Effect.Effect<A, FileError> =>
  Effect.try({ try: calls, catch: fileError(action, file) })

/** Undefined where there is no such file. */
export const statsOf = (file: string): Effect.Effect<fs.Stats | undefined, FileError> =>
  tryFile("read", file, () => fs.statSync(file, { throwIfNoEntry: false }))

/** What a folder holds. One that isn't there holds nothing. */
export const namesIn = (folder: string): Effect.Effect<ReadonlyArray<string>, FileError> =>
  tryFile("read", folder, () => (fs.existsSync(folder) ? fs.readdirSync(folder) : []))

/** The file's bytes, or none where there is no such file. */
export const readBytes = (file: string): Effect.Effect<Option.Option<Buffer>, FileError> =>
  // Asking first spares the cost of an exception in the usual case, a file that isn't there.
  tryFile("read", file, () =>
    fs.statSync(file, { throwIfNoEntry: false }) ? Option.some(fs.readFileSync(file)) : Option.none(),
  )

const largestSmallFile = 4 * 2 ** 20

/** As `readBytes`, for settings that a person keeps. A device, a pipe or over 4 MB is refused without being read. */
export const readSmall = (file: string): Effect.Effect<Option.Option<Buffer>, ReadError> =>
  Effect.gen(function* () {
    const stats = yield* statsOf(file)
    if (stats === undefined) return Option.none()
    if (stats.isFile() && stats.size <= largestSmallFile) return yield* readBytes(file)
    const problem = stats.isDirectory() ? "is a folder, and not a file" : "expected an ordinary file of at most 4 MB"
    return yield* new InputError({ file, problem })
  })

/** The text of a small file that must be there, as an editor saved it. */
export const readSmallText = (file: string): Effect.Effect<string, ReadError> =>
  Effect.gen(function* () {
    const bytes = yield* readSmall(file)
    if (Option.isNone(bytes)) return yield* new FileError({ action: "read", path: file, code: "ENOENT" })
    return yield* decodeText(bytes.value, file)
  })

export const readText = (file: string): Effect.Effect<Option.Option<string>, FileError> =>
  Effect.map(readBytes(file), Option.map(String))

export const makeFolder = (folder: string): Effect.Effect<void, FileError> =>
  tryFile("write", folder, () => makeFolders(folder))

/** Replaces a file in one step, so a kill or a full disk leaves the earlier content whole. A symlink stays one. */
export const writeAtomically = (
  file: string,
  content: string | Uint8Array,
  options?: WriteOptions,
): Effect.Effect<void, FileError> => tryFile("write", file, () => replaceFile(file, content, options))

/** Removes a file or a folder; one that is already gone is fine. */
export const remove = (file: string): Effect.Effect<void, FileError> =>
  tryFile("remove", file, () => fs.rmSync(file, { force: true, recursive: true }))

/** A folder and those above it, as far as the root of its repository. */
export const foldersUpFrom = (folder: string): ReadonlyArray<string> => {
  const parent = path.dirname(folder)
  return parent === folder || fs.existsSync(path.join(folder, ".git")) ? [folder] : [folder, ...foldersUpFrom(parent)]
}
