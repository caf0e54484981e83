import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { Cells } from "../../domain/tables/Table.js"
import { TableWriter } from "../../services/tables/TableWriter.js"
import { ownerOnly, tryFile, writeAtomically } from "../base/disk.js"
import { holdLock } from "../base/lock.js"
import { writeStreamed } from "../base/writeStreamed.js"

const write = <E, R>(file: string, rows: Stream.Stream<Cells, E, R>): Effect.Effect<void, E | FileError, R> =>
  writeStreamed(
    file,
    Stream.map(rows, (cells) => `${JSON.stringify(cells)}\n`),
  ).pipe(Effect.withSpan("TableWriter.write"))

const setAside = (file: string): Effect.Effect<string, FileError> =>
  tryFile("write", file, () => {
    const { dir, name, ext } = path.parse(file)
    const named = (count: number): string => path.join(dir, `${name}.earlier-${count}${ext}`)
    let count = 1
    while (fs.existsSync(named(count))) count++
    fs.copyFileSync(file, named(count), fs.constants.COPYFILE_EXCL)
    fs.chmodSync(named(count), ownerOnly)
    return named(count)
  })

const version = (file: string): Effect.Effect<string | undefined, FileError> =>
  tryFile("read", file, () => {
    const stats = fs.statSync(file, { throwIfNoEntry: false, bigint: true })
    return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`
  })

export const layerFiles: Layer.Layer<TableWriter> = Layer.succeed(TableWriter, {
  write,
  writeSheet: (file, content) => Effect.withSpan(writeAtomically(file, content), "TableWriter.writeSheet"),
  setAside,
  version,
  lock: holdLock,
})
