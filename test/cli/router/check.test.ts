import { chmodSync, existsSync, rmSync } from "node:fs"
import { expect, it } from "vitest"
import { evidenceAfter, repository } from "../../support/repository.js"
import { cliPath, sandbox } from "../../support/sandbox.js"

const makeProject = (recipe: string) => ({ Makefile: `test:\n\t@${recipe}\n` })
const teamProject = (...check: Array<string>) => ({ ".turnout.json": JSON.stringify({ check }), "src/a.js": "" })

it("runs the tests once, with no input, and ends with a receipt that the files they wrote don't void", async () => {
  const repo = repository(makeProject("cat; printf CI=$$CI; date +%N > written.json"))
  // The agent's stdin stays open, and the test command would wait on it.
  const { code, stdout } = await repo.start(process.execPath, [cliPath, "check"]).exit
  expect(stdout).toMatch(/^CI=true\nmake test: passed in \d+ s\n\[turnout: check pass [\da-f]{8}\]\n$/)
  expect([code, await evidenceAfter(stdout, repo.cwd)]).toEqual([
    0,
    { _tag: "Passed", command: "make test", partial: false },
  ])
  repo.write("index.js", "later")
  expect(await evidenceAfter(stdout, repo.cwd)).toMatchObject({ _tag: "Stale" })
})

it("runs the team's commands in their file's folder until one fails, and exits as that did", async () => {
  const commands = ["test -d src", "echo broken >&2; exit 3", "touch third"]
  const repo = repository(teamProject(...commands))
  const { code, stdout, stderr } = await repo.turnout(["check"], { cwd: repo.path("src") })
  expect([code, stderr, existsSync(repo.path("third"))]).toEqual([3, "broken\n", false])
  expect(await evidenceAfter(stdout, repo.cwd, commands)).toMatchObject({ _tag: "Failed" })
  expect(await repo.turnout(["check", "--", "one"])).toMatchObject({ code: 1, stdout: "" })
})

it("hands on the words after -- as they are, and records the run as partial", async () => {
  const repo = repository({ "pytest.ini": "", ".venv/bin/pytest": '#!/bin/sh\nprintf "<%s>" "$@"' })
  chmodSync(repo.path(".venv/bin/pytest"), 0o755)
  const { stdout } = await repo.turnout(["check", "--", "-k", "a b; $(c)", "--help", "--version", "--log-level", "--"])
  expect(stdout).toContain("<-k><a b; $(c)><--help><--version><--log-level><-->\npytest (partial): passed")
  expect(await evidenceAfter(stdout, repo.cwd)).toEqual({ _tag: "Passed", command: "pytest", partial: true })
})

it("keeps its receipt through a pipe that a forgotten server would hold open", async () => {
  const repo = repository(teamProject("sleep 1000 & kill -9 $$"))
  const { stdout } = await repo.exec("sh", ["-c", `"$0" "$1" check 2>&1 | tail -2`, process.execPath, cliPath])
  expect(stdout).toMatch(/failed with exit code 137 in \d+ s\n\[turnout: check fail \w{8}\]\n$/)
})

it.each(["SIGINT", "SIGHUP"] as const)("ends the tests when it gets %s", async (signal) => {
  const repo = repository(teamProject("echo started; sleep 1000"))
  const { child, exit } = repo.start(process.execPath, [cliPath, "check"])
  child.stdout.once("data", () => child.kill(signal))
  // The tests share its output, so this waits for their end too.
  expect((await exit).stdout).toBe("started\n")
})

it("runs no weaker check where the team's can't be read", async () => {
  const repo = repository({ ...makeProject("true"), ".turnout.json": '{ "check": [7] }' })
  expect(await repo.turnout(["check"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(".turnout.json:1"),
  })
})

it("says plainly where there is no command, no program or no repository", async () => {
  const box = sandbox()
  const says = (code: number, words: string) => ({ code, stderr: expect.stringContaining(words) })
  expect(await box.turnout(["check"])).toMatchObject(says(1, "found no test command"))
  box.write("Makefile", makeProject("true").Makefile)
  expect(await box.turnout(["check"], { env: { PATH: box.home } })).toMatchObject(says(1, "could not start make"))
  expect(await box.turnout(["check"])).toMatchObject(says(0, "no receipt: this is no git repository"))
})

it("points to the packages below a root with no test command, and a receipt is owed from one of them", async () => {
  const tests = makeProject("true").Makefile
  const others = { "examples/demo/Makefile": tests, "node_modules/a/Makefile": tests, "web/src/a.js": "" }
  const repo = repository({ "web/Makefile": tests, "services/api/go.mod": "module api", ...others })
  const { code, stdout, stderr } = await repo.turnout(["check"])
  expect([code, stdout, stderr.match(/^ {2}.*/gm)]).toEqual([1, "", ["  web: make test", "  services/api: go test"]])
  expect(await evidenceAfter("", repo.cwd)).toEqual({ _tag: "Missing", command: "make test / go test" })
  const run = await repo.turnout(["check"], { cwd: repo.path("web") })
  expect(await evidenceAfter(run.stdout, repo.cwd)).toMatchObject({ _tag: "Passed", command: "make test" })
  repo.write("web/src/a.js", "later")
  expect(await evidenceAfter(run.stdout, repo.cwd)).toMatchObject({ _tag: "Stale" })
  expect(await evidenceAfter("", repository(others).cwd)).toEqual({ _tag: "Unavailable", reason: "no-command" })
})

it("gives a receipt that holds for the worktree where it ran, wherever the host is", async () => {
  const repo = repository({ ...makeProject("true"), ".gitignore": "trees" })
  for (const name of ["first", "gone", "work"]) repo.git("worktree", "add", "--quiet", `trees/${name}`)
  rmSync(repo.path("trees/gone"), { recursive: true })
  const { stdout } = await repo.turnout(["check"], { cwd: repo.path("trees/work") })
  expect(await evidenceAfter(stdout, repo.cwd)).toMatchObject({ _tag: "Passed" })
  // The other worktrees still have the content that was checked.
  repo.write("trees/work/index.js", "later")
  expect(await evidenceAfter(stdout, repo.cwd)).toMatchObject({ _tag: "Stale" })
})

it("records one package's run as partial where another package's code has changed, and names that one", async () => {
  const tests = makeProject("true").Makefile
  const repo = repository({ "web/Makefile": tests, "web-api/Makefile": tests, "docs-site/Makefile": tests })
  for (const name of ["web/a.js", "docs-site/guide.md", "untested/a.js"]) repo.write(name, "new")
  const inWeb = async () => (await repo.turnout(["check"], { cwd: repo.path("web") })).stdout
  expect(await evidenceAfter(await inWeb(), repo.cwd)).toMatchObject({ _tag: "Passed", partial: false })
  for (const name of ["web-api/a.js", "web-api/src/b.js"]) repo.write(name, "new")
  const output = await inWeb()
  expect(output.match(/^ {2}.*/gm)).toEqual(["  ../web-api: make test"])
  expect(await evidenceAfter(output, repo.cwd)).toMatchObject({ _tag: "Passed", partial: true })
})
