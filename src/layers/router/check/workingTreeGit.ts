import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { orElse } from "../../../domain/base/orElse.js"
import type { Folder } from "../../../domain/router/check/testCommand.js"
import { WorkingTree } from "../../../services/router/check/WorkingTree.js"
import { foldersUpFrom } from "../../base/disk.js"
import { otherWorktrees, treeDigest } from "./treeDigest.js"

const textOf = (file: string): string =>
  fs.statSync(file).isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : ""

/** What can't be read is taken to be empty: it then names no test command. */
const folderAt = (folder: string): Folder => ({
  path: folder,
  names: orElse(() => fs.readdirSync(folder), []),
  read: (name) => orElse(() => textOf(path.join(folder, name)), ""),
})

/** Folders whose tests are not the project's own. */
const foreign = /^(?:\..*|node_modules|vendor|third[_-]party|venv|target|build|dist|examples?|fixtures|testdata)$/

/** Enough for a large monorepo, and quick in any other. */
const mostPackages = 200

/** A folder's own folders, each at the head of those above it. A submodule is another repository, and is left out. */
const stepDown = (folders: ReadonlyArray<Folder>): ReadonlyArray<ReadonlyArray<Folder>> => {
  const parent = folders[0]?.path ?? "."
  return orElse(() => fs.readdirSync(parent, { withFileTypes: true }), [])
    .filter((entry) => entry.isDirectory() && !foreign.test(entry.name))
    .slice(0, mostPackages)
    .map(({ name }) => folderAt(path.join(parent, name)))
    .filter(({ names }) => !names.includes(".git"))
    .map((folder) => [folder, ...folders])
}

const foldersFrom = (cwd: string): ReadonlyArray<Folder> => foldersUpFrom(path.resolve(cwd)).map(folderAt)

/** Two levels reach both `web` and `packages/api`. */
const packagesBelow = (cwd: string): ReadonlyArray<ReadonlyArray<Folder>> => {
  const here = foldersFrom(cwd)
  const near = here.at(-1)?.names.includes(".git") ? stepDown(here) : []
  const all = [...near]
  for (const one of near) if (all.length < mostPackages) all.push(...stepDown(one))
  return all
}

export const overGit: WorkingTree["Type"] = {
  foldersUpFrom: (cwd) => Effect.sync(() => foldersFrom(cwd)),
  packagesBelow: (cwd) => Effect.sync(() => packagesBelow(cwd)),
  digest: treeDigest,
  otherWorktrees,
}

export const layerGit: Layer.Layer<WorkingTree> = Layer.succeed(WorkingTree, overGit)
