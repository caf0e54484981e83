import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { pipelines } from "../../src/index.js"
import { cliPath, projectRoot, sandbox } from "../support/sandbox.js"

const pages = [
  ...readdirSync(projectRoot).filter((name) => name.startsWith("README")),
  ...readdirSync(join(projectRoot, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
].map((page) => ({ page, text: readFileSync(join(projectRoot, page), "utf8") }))

/** A block marked `sh skip` needs a key, a server, a person or the checkout. */
const commandsIn = (text: string) => [...text.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block).join("")

it.each(pages.filter(({ text }) => commandsIn(text) !== ""))(
  "the commands of $page work, in order",
  async ({ text }) => {
    const box = sandbox()
    mkdirSync(join(box.root, "bin"))
    symlinkSync(cliPath, join(box.root, "bin/turnout"))
    const env = { PATH: `${join(box.root, "bin")}:${box.env.PATH}` }
    const { code, stderr } = await box.exec("bash", ["-exo", "pipefail", "-c", commandsIn(text)], { env })
    expect(code, stderr).toBe(0)
  },
)

it.each(pages)("the links of $page lead somewhere", ({ page, text }) => {
  const anchorsOf = (file: string) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title = ""]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    )
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
    const file = join(projectRoot, target ? join(dirname(page), target) : page)
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

it("the manual's table of pipelines is the code's", () => {
  const rows = Object.entries(pipelines).map(
    ([id, { stages, when }]) => `| \`${id}\` | ${stages.join(" ") || "none"} | ${when.en} |`,
  )
  expect(readFileSync(join(projectRoot, "docs/pipelines.md"), "utf8").replace(/ +/g, " ")).toContain(rows.join("\n"))
})
