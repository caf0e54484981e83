import * as fs from "node:fs"
import * as path from "node:path"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type FileError, fileError } from "../../domain/base/files/FileError.js"
import { makeFolder, ownerOnly, remove, tryFile } from "./disk.js"
import { targetOf } from "./replaceFile.js"

const isRunning = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch (cause) {
    return fileError("read", "")(cause).code === "EPERM"
  }
}

/** Removes the drafts that killed processes left beside a file: they can be large, and hold users' text. */
const sweepDrafts = (file: string): void => {
  const folder = path.dirname(file)
  for (const name of fs.readdirSync(folder)) {
    const [, of, pid] = /^(.*)\.(\d+)\.tmp$/.exec(name) ?? []
    if (of === path.basename(file) && !isRunning(Number(pid))) fs.rmSync(path.join(folder, name), { force: true })
  }
}

/** Replaces a file with a stream's text, in one step once the stream has ended. The stream may read that same file. */
export const writeStreamed = <E, R>(
  file: string,
  pieces: Stream.Stream<string, E, R>,
): Effect.Effect<void, E | FileError, R> =>
  Effect.gen(function* () {
    const attempt = <A>(act: () => A): Effect.Effect<A, FileError> => tryFile("write", file, act)
    const target = yield* attempt(() => targetOf(file))
    yield* makeFolder(path.dirname(target))
    const draft = `${target}.${process.pid}.tmp`
    yield* Effect.ignore(attempt(() => sweepDrafts(target)))
    yield* Effect.addFinalizer(() => Effect.ignore(remove(draft)))
    yield* Effect.acquireUseRelease(
      attempt(() => fs.openSync(draft, "w", ownerOnly)),
      (descriptor) =>
        Stream.runForEachChunk(pieces, (chunk) =>
          attempt(() => fs.writeFileSync(descriptor, Chunk.join(chunk, ""))),
        ).pipe(Effect.zipRight(attempt(() => fs.fsyncSync(descriptor)))),
      (descriptor) => Effect.ignore(attempt(() => fs.closeSync(descriptor))),
    )
    yield* attempt(() => fs.renameSync(draft, target))
  }).pipe(Effect.scoped)
