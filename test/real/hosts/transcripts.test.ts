import { dirname } from "node:path"
import { expect, inject, it } from "vitest"
import { hostIds, opencodePath } from "./drivers.js"
import { installedIn } from "./project.js"
import { isolated, runTurn } from "./realHost.js"

const packed = inject("packed")

it.each(hostIds)("the transcript that %s writes is imported with its labels", async (host) => {
  const { box } = await installedIn(host)
  const turn = (prompt: string, replies: ReadonlyArray<string>, strategy: string, resume = true) =>
    runTurn(box, host, prompt, (_, index) => replies[index] ?? "one turn too many", {
      resume,
      env: { TURNOUT_STRATEGY: strategy },
    })

  const stages = [
    "Changed it.\n[turnout: route ui-only]\n[turnout: DESIGN pass]",
    "[turnout: DEV pass]",
    "All green.\n[turnout: QA pass]",
  ]
  await turn("the upload hangs", stages, "main-agent", false)
  await turn("why did it hang?", ["A lock was held."], "main-agent")
  await turn("[pipeline:docs-only] 更新文件", ["寫好了。\n[turnout: DOCS pass]"], "main-agent")
  await turn("fix the typo in the title", ["Mended.\n[turnout: DEV pass]"], "rules")

  for (const command of [["data", "transcripts", "--out", "turns.jsonl"], ["learn"]]) {
    const [program = "", ...args] = isolated("no-model", [packed.bin, ...command])
    const { stdout } = await box.exec(program, args, { env: { PATH: `${dirname(opencodePath)}:${box.env.PATH}` } })
    expect(stdout).toContain("Read 4 turns in 1 conversation, 3 with a label.\n")
  }
  const rows = box
    .read("turns.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  expect(rows.map((row) => [row.user_message, row.assistant_message, row.route, row.label_origin])).toEqual([
    ["the upload hangs", "All green.", "ui-only", "route-line"],
    ["why did it hang?", "A lock was held.", "chat", "no-route"],
    ["更新文件", "寫好了。", "docs-only", "tag"],
    ["fix the typo in the title", "Mended.", null, null],
  ])
  expect(rows[1].previous_turn).toEqual({ user_message: "the upload hangs", assistant_message: "All green." })
  expect(Date.parse(rows[3].created_at)).toBeGreaterThan(Date.parse(rows[0].created_at))
})
