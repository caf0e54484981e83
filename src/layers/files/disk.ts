/**
 * Whole-file reads and atomic writes, straight over `node:fs`. The hook starts on every prompt and can't afford the
 * platform's FileSystem layer or a trip through the thread pool, so these are synchronous.
 */
import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { type FileError, fileError } from "../../domain/files/FileError.js"

/** Files that hold users' text are for their owner alone. */
export const ownerOnly = 0o600
const ownerOnlyFolder = 0o700

/** The file's bytes, or none where there is no such file. */
export const readBytes = (file: string): Effect.Effect<Option.Option<Buffer>, FileError> =>
  Effect.try({
    // Asking first spares the hook the cost of an exception in the usual case, a file that isn't there.
    try: () => (fs.statSync(file, { throwIfNoEntry: false }) ? Option.some(fs.readFileSync(file)) : Option.none()),
    catch: fileError("read", file),
  })

export const readText = (file: string): Effect.Effect<Option.Option<string>, FileError> =>
  Effect.map(readBytes(file), Option.map(String))

export const makeFolder = (folder: string): Effect.Effect<void, FileError> =>
  Effect.try({
    try: () => void fs.mkdirSync(folder, { recursive: true, mode: ownerOnlyFolder }),
    catch: fileError("write", folder),
  })

export interface WriteOptions {
  /** For a new file; one that exists keeps its own. Owner-only unless given. */
  readonly mode?: number
  /** Waits for the disk, so that the file outlives a power cut too. For what a user can't make again. */
  readonly durable?: boolean
}

/** Replaces a file in one step, so a kill or a full disk leaves the earlier content whole. A symlink stays one. */
export const writeAtomically = (
  file: string,
  content: string | Uint8Array,
  options: WriteOptions = {},
): Effect.Effect<void, FileError> =>
  Effect.try({
    try: () => {
      const existing = fs.statSync(file, { throwIfNoEntry: false })
      const target = existing ? fs.realpathSync.native(file) : file
      if (!existing) fs.mkdirSync(path.dirname(file), { recursive: true, mode: ownerOnlyFolder })
      const draft = `${target}.${process.pid}.tmp`
      try {
        const mode = existing?.mode ?? options.mode ?? ownerOnly
        fs.writeFileSync(draft, content, { mode, flush: options.durable ?? false })
        fs.renameSync(draft, target)
      } catch (cause) {
        fs.rmSync(draft, { force: true })
        throw cause
      }
    },
    catch: fileError("write", file),
  })

/** Removes a file or a folder; one that is already gone is fine. */
export const remove = (file: string): Effect.Effect<void, FileError> =>
  Effect.try({ try: () => fs.rmSync(file, { force: true, recursive: true }), catch: fileError("remove", file) })
