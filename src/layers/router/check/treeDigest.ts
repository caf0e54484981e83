/**
 * The digest of a working tree. Each file stands for the id that git would give its content. The index has that id
 * for every file that is unchanged, so only the changed ones are read.
 */

import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { orElse } from "../../../domain/base/orElse.js"
import { isDocument } from "../../../domain/router/check/documents.js"
import type { TreeUnreadable } from "../../../services/router/check/WorkingTree.js"
import { fromLatin1, type Git, gitIn, itemsOf } from "./git.js"

interface Repository {
  readonly root: string
  /** Git's hash function here: `sha1` or `sha256`. */
  readonly hash: string
}

interface Worktree extends Repository {
  /** Git's own name for it, which no other worktree of the repository has. */
  readonly id: string
}

const hashOf = (algorithm: string, text: string): string =>
  process.getBuiltinModule("crypto").createHash(algorithm).update(text, "latin1").digest("hex")

/** From a submodule it goes on to the outermost repository, so that the agent's shell and the hook agree. */
const worktreeOf = (folder: string): Effect.Effect<Worktree, TreeUnreadable> =>
  gitIn(folder)([
    "rev-parse",
    "--show-object-format",
    "--git-dir",
    "--show-toplevel",
    "--show-superproject-working-tree",
  ]).pipe(
    Effect.flatMap((output) => {
      const [hash = "", gitFolder = "", root = "", outer] = fromLatin1(output).split("\n")
      return outer ? worktreeOf(outer) : Effect.succeed({ root, hash, id: path.basename(gitFolder) })
    }),
  )

/** The names of the content filters that are set up, such as Git LFS. Each is a program, which we never start. */
const filtersIn = (root: string): Effect.Effect<ReadonlyArray<string>, TreeUnreadable> =>
  Effect.map(gitIn(root)(["config", "--list", "--name-only", "-z"]), (output) => [
    ...new Set(itemsOf(fromLatin1(output)).flatMap((key) => /^filter\.(.*)\.\w+$/s.exec(key)?.[1] ?? [])),
  ])

/**
 * Each file with its id in the index, or with undefined where that may be out of date: the file is untracked, changed,
 * in conflict, a submodule, or one that git was told not to watch.
 */
const listFiles = (git: Git): Effect.Effect<Map<string, string | undefined>, TreeUnreadable> =>
  Effect.all(
    [
      git(["ls-files", "-z", "-v", "--stage"]),
      git(["ls-files", "-z", "--others", "--exclude-standard"]),
      git(["diff-files", "-z", "--name-only", "--ignore-submodules"]),
    ],
    { concurrency: "unbounded" },
  ).pipe(
    Effect.map(([index, untracked, changed]) => {
      const files = new Map<string, string | undefined>()
      // An entry is `H 100644 ID 0<tab>NAME`: a mark, the mode, the id and the stage of a merge.
      for (const entry of itemsOf(index)) {
        const tab = entry.indexOf("\t")
        const isPlain = entry.startsWith("H 1") && !entry.startsWith("H 16") && entry[tab - 1] === "0"
        files.set(entry.slice(tab + 1), isPlain ? entry.slice(9, tab - 2) : undefined)
      }
      // A repository inside this one is listed with a slash at its end, until it is added.
      for (const name of itemsOf(untracked + changed)) files.set(name.replace(/\/$/, ""), undefined)
      return files
    }),
  )

/** The files that go through one of the filters. Git answers with three items for each: its name, `filter` and the value. */
const filteredAmong = (
  git: Git,
  names: ReadonlyArray<string>,
  filters: ReadonlyArray<string>,
): Effect.Effect<ReadonlyArray<string>, TreeUnreadable> =>
  Effect.map(git(["check-attr", "-z", "--stdin", "filter"], `${names.join("\0")}\0`), (output) =>
    itemsOf(output).filter(
      (_, index, items) => index % 3 === 0 && filters.includes(fromLatin1(items[index + 2] ?? "")),
    ),
  )

/** A name on one line, as git reads it. */
const quoted = (name: string): string =>
  `"${name.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"\n`

const digestIn = ({ root, hash }: Repository): Effect.Effect<string, TreeUnreadable> =>
  Effect.gen(function* () {
    const filters = yield* filtersIn(root)
    const git = gitIn(root, filters)
    const files = yield* listFiles(git)
    const names = [...files.keys()]
    const mayFilter = filters.length > 0 && names.some((name) => name.endsWith(".gitattributes"))
    const filtered = new Set(mayFilter ? yield* filteredAmong(git, names, filters) : [])
    const entries: Array<string> = []
    const toRead: Array<string> = []
    for (const [name, id] of files) {
      if (isDocument(name)) continue
      if (id !== undefined && !filtered.has(name)) {
        entries.push(`${name}\0${id}`)
        continue
      }
      const file = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, "latin1")])
      const stat = orElse(() => fs.lstatSync(file), undefined)
      if (stat?.isFile()) {
        // Only its filter could give such a file's id, and it may be huge. Its size and time stand in.
        if (filtered.has(name)) entries.push(`${name}\0${stat.size} ${stat.mtimeMs}`)
        else toRead.push(name)
      } else if (stat?.isSymbolicLink()) {
        const target = fs.readlinkSync(file, "latin1")
        entries.push(`${name}\0${hashOf(hash, `blob ${target.length}\0${target}`)}`)
      } else if (fs.existsSync(`${file}/.git`)) {
        entries.push(`${name}\0${yield* digestIn({ root: `${file}`, hash })}`)
      }
    }
    const ids = toRead.length > 0 ? yield* git(["hash-object", "--stdin-paths"], toRead.map(quoted).join("")) : ""
    const idsRead = ids.split("\n")
    const all = entries.concat(toRead.map((name, index) => `${name}\0${idsRead[index]}`))
    return hashOf("sha256", all.sort().join("\0"))
  })

export const treeDigest = (cwd: string): Effect.Effect<string, TreeUnreadable> =>
  Effect.flatMap(worktreeOf(path.resolve(cwd)), (tree) => Effect.map(digestIn(tree), (digest) => tree.id + digest))

export const otherWorktrees = (cwd: string): Effect.Effect<ReadonlyArray<string>, TreeUnreadable> =>
  Effect.flatMap(worktreeOf(path.resolve(cwd)), ({ root }) =>
    Effect.map(gitIn(root)(["worktree", "list", "--porcelain"]), (output) =>
      (fromLatin1(output).match(/(?<=^worktree ).+/gm) ?? []).filter((other) => other !== root),
    ),
  )
