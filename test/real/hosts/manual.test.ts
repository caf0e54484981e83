import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, inject, it } from "vitest"
import { projectRoot, sandbox } from "../../support/sandbox.js"
import { prepareHost, runTurn } from "./realHost.js"

it("the manual's transcript is what a model receives in Codex", async () => {
  const [, transcript = ""] =
    /```text\n(.*)\n```/s.exec(readFileSync(join(projectRoot, "docs/pipelines.md"), "utf8")) ?? []
  const said = (speaker: string) =>
    transcript
      .split("\n\n")
      .flatMap((entry) => (entry.startsWith(speaker) ? [entry.slice(8).replaceAll("\n        ", "\n")] : []))
  const box = sandbox()
  prepareHost(box, "codex")
  await box.exec(inject("packed").bin, ["install", "codex"])

  const { calls } = await runTurn(box, "codex", said("user")[0] ?? "", (_, index) => said("agent")[index] ?? "")
  const received = calls.map(({ latest }) => latest.replaceAll("&lt;", "<").replaceAll("&gt;", ">"))
  expect(received).toHaveLength(5)
  expect(received).toEqual(said("hook").map((text) => expect.stringContaining(text)))
})
