import * as fs from "node:fs"
import * as Effect from "effect/Effect"
import { afterEach, describe, expect, it, vi } from "vitest"
import { overGit } from "../../../../src/layers/router/check/workingTreeGit.js"
import { type Repository, repository } from "../../../support/repository.js"
import { sandbox } from "../../../support/sandbox.js"

const digest = (folder: string) => Effect.runPromise(overGit.digest(folder))
const reasonIn = (folder: string) => Effect.runPromise(Effect.flip(overGit.digest(folder))).then(({ reason }) => reason)
const project = { "src/a.js": "one\n", "src/b.js": "two\n", "README.md": "# a\n", ".gitignore": "build\n" }

afterEach(() => vi.unstubAllEnvs())

describe("a change of code gives another digest, which staging and committing keep", () => {
  it.each<[string, (repo: Repository) => unknown]>([
    ["an edit of the same length", (repo) => repo.write("src/a.js", "uno\n")],
    ["an untracked file", (repo) => repo.write("src/deep/c.js", "")],
    ["a deleted file", (repo) => fs.rmSync(repo.path("src/a.js"))],
    ["a deleted folder", (repo) => fs.rmSync(repo.path("src"), { recursive: true })],
    ["a renamed file", (repo) => fs.renameSync(repo.path("src/a.js"), repo.path("src/c.js"))],
    ["a file moved by git", (repo) => repo.git("mv", "src/a.js", "src/c.js")],
    ["a binary file", (repo) => repo.write("logo.bin", new Uint8Array([0, 255, 13, 10, 0]))],
    ["a list of requirements", (repo) => repo.write("docs/requirements.txt", "sphinx\n")],
    ["a link that leads nowhere", (repo) => fs.symlinkSync("沒有", repo.path("link"))],
    ["a link to a folder", (repo) => fs.symlinkSync("src", repo.path("link"))],
    ["a folder in a file's place", (repo) => [fs.rmSync(repo.path("src/a.js")), repo.write("src/a.js/index.js", "")]],
    ["a file in a folder's place", (repo) => [fs.rmSync(repo.path("src"), { recursive: true }), repo.write("src", "")]],
    ["a file that is to be added", (repo) => [repo.write("c.js", "x"), repo.git("add", "--intent-to-add", "c.js")]],
    [
      "odd names",
      (repo) =>
        ['"q".js', "a\nb.js", "tab\t.js", " 測試 .js", "-rf", "back\\slash", "*", ":x", "cr\r"].map((name) =>
          repo.write(name, name),
        ),
    ],
    ["a name that is not UTF-8", (repo) => fs.writeFileSync(Buffer.from([...Buffer.from(`${repo.cwd}/`), 0xe9]), "x")],
    [
      "line ends that git converts",
      (repo) => [repo.git("config", "core.autocrlf", "true"), repo.write("src/a.js", "uno\r\ndos\r\n")],
    ],
    [
      "a file that git was told not to watch",
      (repo) => [repo.git("update-index", "--assume-unchanged", "src/a.js"), repo.write("src/a.js", "changed\n")],
    ],
  ])("%s", async (_, change) => {
    const repo = repository(project)
    const before = await digest(repo.cwd)
    change(repo)
    const after = await digest(repo.cwd)
    expect(after).not.toBe(before)
    repo.git("add", "--all")
    expect(await digest(repo.cwd)).toBe(after)
    repo.commit()
    expect(await digest(repo.cwd)).toBe(after)
  })
})

it.each<[string, (repo: Repository) => unknown]>([
  [
    "documents",
    (repo) => [repo.write("README.md", "# b\n"), repo.write("docs/guide.rst", "x"), repo.write("LICENSE", "x")],
  ],
  ["an ignored file", (repo) => repo.write("build/out.js", "x")],
  ["a file saved as it was", (repo) => repo.write("src/a.js", "one\n")],
  [
    "a staged edit that was undone",
    (repo) => [repo.write("src/a.js", "x"), repo.git("add", "."), repo.write("src/a.js", "one\n")],
  ],
  ["a file taken out of the index", (repo) => repo.git("rm", "--cached", "src/a.js")],
])("the digest is the same after %s", async (_, change) => {
  const repo = repository(project)
  const before = await digest(repo.cwd)
  change(repo)
  expect(await digest(repo.cwd)).toBe(before)
})

it.each(["sha1", "sha256"])("a %s repository with no commit has the digest of its first commit", async (hash) => {
  const repo = repository({}, [`--object-format=${hash}`])
  const empty = await digest(repo.cwd)
  repo.write("a.js", "one")
  fs.symlinkSync("a.js", repo.path("b.js"))
  const filled = await digest(repo.cwd)
  repo.commit()
  expect([filled === empty, await digest(repo.cwd)]).toEqual([false, filled])
})

it("a file in conflict counts as it stands", async () => {
  const repo = repository(project)
  repo.git("checkout", "-b", "other")
  repo.write("src/a.js", "theirs\n")
  repo.commit()
  repo.git("checkout", "-")
  repo.write("src/a.js", "ours\n")
  repo.commit()
  const ours = await digest(repo.cwd)
  expect(() => repo.git("merge", "other")).toThrow()
  expect(await digest(repo.cwd)).not.toBe(ours)
  repo.write("src/a.js", "ours\n")
  expect(await digest(repo.cwd)).toBe(ours)
})

it("a package in a monorepo has the digest of the whole repository", async () => {
  const repo = repository({ "packages/app/a.js": "", "packages/lib/b.js": "" })
  const before = await digest(repo.path("packages/app"))
  expect(before).toBe(await digest(repo.cwd))
  repo.write("packages/lib/b.js", "changed")
  expect(await digest(repo.path("packages/app"))).not.toBe(before)
})

it("a worktree has a digest of its own files", async () => {
  const repo = repository(project)
  const other = `${repo.root}/other`
  repo.git("worktree", "add", other)
  const before = await digest(repo.cwd)
  const otherBefore = await digest(other)
  expect(otherBefore).not.toBe(before)
  fs.writeFileSync(`${other}/src/a.js`, "changed")
  expect([await digest(repo.cwd), (await digest(other)) === otherBefore]).toEqual([before, false])
})

it("a submodule's files count, from inside it and from outside", async () => {
  const repo = repository(project)
  repo.git("submodule", "add", repository({ "lib.js": "one" }).cwd, "vendor/lib")
  repo.commit()
  const before = await digest(repo.cwd)
  repo.write("vendor/lib/lib.js", "two")
  const after = await digest(repo.cwd)
  expect(after).not.toBe(before)
  repo.git("-C", "vendor/lib", "commit", "--all", "--message", "inside")
  repo.commit()
  expect([await digest(repo.cwd), await digest(repo.path("vendor/lib"))]).toEqual([after, after])
  repo.git("submodule", "deinit", "--force", "--all")
  expect(await digest(repo.cwd)).not.toBe(after)
})

it("leaves .git as it was, byte for byte", async () => {
  const repo = repository(project)
  repo.write("src/a.js", "changed")
  repo.write("src/b.js", "two\n")
  repo.write("new.js", "new")
  const contents = () =>
    fs
      .readdirSync(repo.path(".git"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [name, fs.readFileSync(`${parentPath}/${name}`, "latin1")])
  const before = contents()
  await digest(repo.cwd)
  expect(contents()).toEqual(before)
})

it("starts no program that the repository names, and still sees a filtered file change", async () => {
  const repo = repository({ ...project, ".gitattributes": "*.dat filter=upper\n", "old.dat": "old" })
  const mark = `${repo.root}/ran`
  repo.git("config", "filter.upper.clean", `touch '${mark}'; tr a-z A-Z`)
  repo.git("config", "filter.upper.required", "true")
  repo.git("config", "core.fsmonitor", `touch '${mark}'; false`)
  fs.chmodSync(repo.write("git", `#!/bin/sh\ntouch '${mark}'`), 0o755)
  const before = await digest(repo.cwd)
  repo.write("old.dat", "changed")
  repo.write("deep/new.dat", "new")
  const usualPath = process.env.PATH
  vi.stubEnv("PATH", `.:${usualPath}`)
  const after = await digest(repo.cwd)
  expect([after === before, fs.existsSync(mark)]).toEqual([false, false])

  repo.commit()
  expect([await digest(repo.cwd), fs.existsSync(mark)]).toEqual([after, true])
})

it("says why there is no digest", async () => {
  const repo = repository(project)
  expect(await reasonIn(sandbox().cwd)).toBe("no-repository")
  repo.write(".git/index", "damaged")
  expect(await reasonIn(repo.cwd)).toBe("git-failed")
  vi.stubEnv("PATH", repo.home)
  expect(await reasonIn(repo.cwd)).toBe("git-missing")
})
