import { expect, it } from "vitest"
import { promptEvent, sendEvent, stopEvent } from "../../../support/hook.js"
import { sandbox } from "../../../support/sandbox.js"

const atReview = async () => {
  const box = sandbox()
  await sendEvent(box, promptEvent("[pipeline:quick-dev] go"))
  await sendEvent(box, stopEvent("[turnout: DEV pass]"))
  return box
}

it("status shows the pipeline as text, as JSON and as a status line", async () => {
  const box = await atReview()
  const line = "quick-dev  DEV ✓  REVIEW ●  TEST ○\n"
  expect((await box.turnout(["status"])).stdout).toBe(`${line}  ACTIVE · session s1 · Claude Code · ${box.cwd}\n`)
  expect(JSON.parse((await box.turnout(["status", "--json"])).stdout)).toMatchObject([
    { session_id: "s1", pipeline: "quick-dev", stage: "REVIEW" },
  ])
  for (const [input, expected] of [
    ['{"session_id":"s1"}', line],
    ['{"session_id":"other"}', ""],
    ['{"session_id":"../s1"}', ""],
    ["", line],
  ]) {
    expect(await box.turnout(["status", "--line"], { input })).toEqual({ code: 0, stdout: expected, stderr: "" })
  }
  expect((await box.turnout(["status", "--line", "--session", "s1"])).stdout).toBe(line)
})

it("cancel takes effect from another working directory, and counts as a correction", async () => {
  const box = await atReview()
  expect((await box.turnout(["cancel"], { cwd: box.home })).stdout).toMatch(/Cancelled quick-dev.*until the next tag/s)
  expect((await sendEvent(box, stopEvent("[turnout: REVIEW pass]"))).json).toBeUndefined()
  expect((await sendEvent(box, promptEvent("build a shop"))).json).toBeUndefined()
  expect(JSON.parse((await box.turnout(["stats", "--json"])).stdout)).toMatchObject({
    decisions: 1,
    corrections: 1,
    pipelines: { started: 1, finished: 0, failed: 0, lapsed: 0, cancelled: 1 },
  })
  expect((await box.turnout(["stats"])).stdout).toMatch(/^explicit +1 +1$.*^quick-dev +1 +0 +0 +0 +1 +0$/ms)
  expect((await box.turnout(["cancel"])).stdout).toBe("No pipeline is running.\n")
})

it("cancel never guesses between two sessions, but knows the one that it runs in", async () => {
  const box = await atReview()
  await sendEvent(box, promptEvent("[pipeline:full] go", { session_id: "s2" }))
  expect(await box.turnout(["cancel"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--session ID, or give --all"),
  })
  expect(await box.turnout(["cancel", "--session", "s3"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no session has the id "s3"'),
  })
  await box.turnout(["cancel"], { env: { CLAUDE_CODE_SESSION_ID: "s2" } })
  expect(JSON.parse((await box.turnout(["status", "--json"])).stdout)).toMatchObject([{ session_id: "s1" }])
})

it("stats names the line of a damaged file", async () => {
  const box = sandbox()
  const file = box.write("~/.turnout/stats.json", '{\n"decisions": {,')
  expect(await box.turnout(["stats"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`turnout: ${file}:2: is not valid JSON`),
  })
})

it("edits that hooks report side by side all reach the record, which status shows after the run", async () => {
  const box = sandbox()
  box.write(".turnout.json", '{"paths": {"auth/**": "review-only"}}')
  await sendEvent(box, promptEvent("[pipeline:fix] my own words"))
  const write = (name: string) =>
    sendEvent(box, {
      hook_event_name: "PostToolUse",
      session_id: "s1",
      tool_name: "Write",
      tool_input: { file_path: box.path(name), content: "secret content\n" },
      tool_response: { type: "create" },
    })
  await Promise.all(["a.ts", "b.ts", "c.ts", "d.md", "auth/e.ts", "~/outside.ts"].map(write))
  expect((await sendEvent(box, stopEvent("Done."))).json.systemMessage).toContain("auth/e.ts changed")
  await sendEvent(box, stopEvent("[turnout: REVIEW pass]"))
  await sendEvent(box, promptEvent("[pipeline:chat] thanks"))

  expect((await box.turnout(["status"])).stdout).toBe(
    "No pipeline is running.\nLast run: review-only complete: 5 files, REVIEW passed\n",
  )
  expect(JSON.parse((await box.turnout(["status", "--json", "--session", "s1"])).stdout)).toMatchObject([
    { last_run: { pipeline: "review-only", outcome: "passed", files: 5 } },
  ])
  expect(box.read("~/.turnout/sessions/s1.json")).not.toMatch(/own words|secret content/)
})
