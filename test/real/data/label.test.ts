import { readdirSync, statSync } from "node:fs"
import { expect, it } from "vitest"
import { labellingBox, studyYaml, turns } from "../../support/labelling.js"
import { jsonLines } from "../../support/sandbox.js"
import { inTerminal } from "../../support/terminal.js"

const label = ["data", "label", "study.yaml"]

it("labels with one key, undoes, skips, stops and goes on later", async () => {
  const box = labellingBox()
  const first = await inTerminal(box, label)
  const opening = await first.shows("是的，搬过家")
  expect(opening).toContain("for reference only: unclear")
  expect(opening).not.toMatch(/CANDIDATE|When was that/)

  await first.press("1", "y")
  expect(await first.shows("2/3")).toMatch(/是的，搬过家.*When was that\?.*=1\+1 \\u001b\[2J/s)
  await first.press("2")
  await first.shows("3/3")
  expect(box.labels()).toEqual(["answer true human", "new_event false human", ""])
  await first.press("u")
  await first.shows("2/3")
  expect(box.rows()[1]).toEqual(turns[1])
  await first.paste("123")
  await first.press("s", "3", "q")
  expect(await first.shows("exit 0")).toMatch(/^Labelled 2 turns in turns.jsonl. 1 turn left/)
  expect(statSync(box.path("turns.jsonl")).mode & 0o777).toBe(0o600)

  const second = await inTerminal(box, label)
  await second.shows("1/1 · 007")
  await second.press("3", "Enter")
  await second.shows("None is left")
  expect(box.labels()).toEqual(["answer true human", "unclear false human", "unclear false human"])
})

it("searches 150 labels", async () => {
  const criteria = Array.from({ length: 150 }, (_, at) => `topic_${at}: null`).join(", ")
  const study = `data: turns.jsonl\nquestions: { intent: { type: choice, criteria: { ${criteria}, 退款: a refund } } }\ncandidate: { backend: jev }\n`
  const box = labellingBox(turns, study)
  const terminal = await inTerminal(box, label)
  await terminal.shows("(151)")
  await terminal.press("topic 14", "Down", "Enter", "退", "Enter", "C-z", "refundx", "BSpace", "Enter", "Tab", "C-c")
  await terminal.shows("exit 0")
  expect(box.rows().map((row) => row.intent)).toEqual(["topic_140", "退款", undefined])
})

it("loses no saved label to a kill, whenever it comes", async () => {
  const many = Array.from({ length: 3000 }, (_, at) => ({ turn_id: at, user_message: "text ".repeat(200) }))
  const box = labellingBox(many)
  for (const seen of [3, 7, 12]) {
    const before = box.labels().filter(Boolean).length
    const terminal = await inTerminal(box, label)
    await terminal.shows(`1/${3000 - before} `)
    await terminal.press("2".repeat(seen))
    await terminal.shows(`${seen + 1}/`)
    // These keep it writing while the kill arrives.
    await terminal.press("2".repeat(200))
    terminal.kill()
    await terminal.shows("exit 137")
    expect(box.rows()).toHaveLength(3000)
    expect(box.labels().filter(Boolean).length).toBeGreaterThanOrEqual(before + seen)
  }
  const last = await inTerminal(box, label)
  await last.shows("MESSAGE")
  await last.press("2", "q")
  await last.shows("exit 0")
  expect(readdirSync(box.cwd).sort()).toEqual(["pid", "study.yaml", "turns.jsonl"])
})

it("keeps an editor's change, and keeps a second writer out", async () => {
  const box = labellingBox()
  const terminal = await inTerminal(box, label)
  await terminal.shows("1/3")
  box.write("sheet.csv", "turn_id,intent\n007,unclear\n")
  expect((await box.turnout(["data", "merge", "study.yaml", "sheet.csv"])).stderr).toContain("another process")
  box.write("turns.jsonl", jsonLines([turns[0], turns[1], { ...turns[2], intent: "answer" }]))
  await terminal.press("2", "Escape")
  await terminal.shows("exit 0")
  expect(box.labels()).toEqual(["new_event false human", "", "answer"])
})

it("leaves a CSV file as it is, and labels a copy under its own column names", async () => {
  const box = labellingBox([], `${studyYaml.replace("turns.jsonl", "turns.csv")}columns: { intent: 意图 }\n`)
  const csv = "Turn ID;User Message;意图\n1;hello;\n"
  box.write("turns.csv", csv)
  const terminal = await inTerminal(box, label)
  await terminal.shows("hello")
  await terminal.press("2", "q")
  await terminal.shows('put "data: turns.labelled.jsonl" in study.yaml')
  expect(box.read("turns.csv")).toBe(csv)
  expect(box.rows("turns.labelled.jsonl")).toEqual([
    { "Turn ID": "1", "User Message": "hello", 意图: "new_event", agrees: false, gold_source: "human" },
  ])
})
