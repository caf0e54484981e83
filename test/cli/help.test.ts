import { expect, it } from "vitest"
import type { Page } from "../../src/cli/define.js"
import { helpText } from "../../src/cli/help.js"
import { turnout } from "../../src/cli/turnout.js"
import { sandbox } from "../support/sandbox.js"

const everyCommand = (page: Page, above: Array<string> = []): Array<[string, Page]> => {
  const path = [...above, page.name]
  return [[path.join(" "), page], ...page.subcommands.flatMap((sub) => everyCommand(sub, path))]
}

it.each(everyCommand(turnout.page))("the help of %s has an example of it, and fits a screen", (path, page) => {
  expect(page.examples.filter((example) => example.includes(path))).not.toEqual([])
  expect(helpText(page, path.split(" ")).split("\n").length).toBeLessThan(32)
})

it("--help is plain text, and a mistyped command gets the near one", async () => {
  const box = sandbox()
  expect((await box.turnout(["study", "run", "--help"])).stdout).toMatch(
    /^Run a study.*Usage:\n {2}turnout study run .*--offline/s,
  )
  expect(await box.turnout(["study", "rnu"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('did you mean "run"?'),
  })
})

it.each([
  ["turnout ro", "route"],
  ["turnout study in", "init"],
  ["turnout install cod", "codex"],
  ["turnout route --json --strategy ru", "rules"],
  ["turnout study run --off", "--offline"],
])("bash completes %s", async (typed, completion) => {
  const box = sandbox()
  box.write("completions.bash", (await box.turnout(["--completions", "bash"])).stdout)
  const script = `source completions.bash; COMP_WORDS=(${typed}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    $(complete -p turnout | sed 's/.*-F \\([^ ]*\\).*/\\1/') turnout; echo "\${COMPREPLY[@]}"`
  expect((await box.exec("bash", ["-c", script])).stdout).toBe(`${completion}\n`)
})
