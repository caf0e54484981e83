import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Folder } from "../../../domain/router/check/testCommand.js"
import { WorkingTree } from "../../../services/router/check/WorkingTree.js"
import { foldersUpFrom, orElse } from "../../base/disk.js"
import { treeDigest } from "./treeDigest.js"

const textOf = (file: string): string =>
  fs.statSync(file).isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : ""

/** What can't be read is taken to be empty: it then names no test command. */
const folderAt = (folder: string): Folder => ({
  path: folder,
  names: orElse(() => fs.readdirSync(folder), []),
  read: (name) => orElse(() => textOf(path.join(folder, name)), ""),
})

export const overGit: WorkingTree["Type"] = {
  foldersUpFrom: (cwd) => Effect.sync(() => foldersUpFrom(path.resolve(cwd)).map(folderAt)),
  digest: treeDigest,
}

export const layerGit: Layer.Layer<WorkingTree> = Layer.succeed(WorkingTree, overGit)
