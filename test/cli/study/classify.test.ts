import { beforeAll, expect, it } from "vitest"
import { cliPath, sandbox } from "../../support/sandbox.js"

const box = sandbox()
const topics = { late: "my parcel is late", refund: "我想要退款" }
const rows = Array.from({ length: 40 }, (_, at) => Object.entries(topics)[at % 2]).map(
  ([label, text], at) => `${at},${text} ${at},${label}`,
)
const classify = (args: ReadonlyArray<string>, input?: string) =>
  box.turnout(["classify", "it.turnout", ...args], { input })
const lines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))

beforeAll(() => {
  box.write("triage/rows.csv", ["turn_id,Text,intent", ...rows].join("\n"))
  box.write(
    "triage/study.yaml",
    `data: rows.csv
columns: { user_message: Text }
questions: { intent: { type: choice, criteria: { late: null, refund: null } } }
candidate: { backend: local }`,
  )
})

it("exports a study once it has run, and warns of a verdict that is no pass", async () => {
  const exporting = () => box.turnout(["study", "export", "triage/study.yaml", "--out", "it.turnout"])
  expect(await exporting()).toMatchObject({ code: 1, stderr: expect.stringContaining("triage/report: has no report") })
  await box.turnout(["study", "run", "triage/study.yaml"])
  expect(await exporting()).toMatchObject({ code: 0, stderr: expect.stringContaining("the verdict is blocked") })
})

it("classifies one text, with the label alone on the first line", async () => {
  expect((await classify(["my", "parcel"])).stdout).toMatch(/^late\nconfidence /)
  const { stdout } = await classify(["退款", "--json"])
  expect(JSON.parse(stdout)).toMatchObject({
    label: "refund",
    confidence: expect.any(Number),
    accepted: expect.any(Boolean),
  })
  expect(await classify([])).toMatchObject({ code: 1, stderr: expect.stringContaining("--batch") })
})

it("classifies a file under the data's column names, and names a column that it lacks", async () => {
  box.write("new.csv", "id;text\r\n7;parcel\r\n8;退款\r\n")
  expect(lines((await classify(["--batch", "new.csv"])).stdout)).toMatchObject([
    { id: "7", label: "late" },
    { id: "8", label: "refund" },
  ])
  expect(await classify(["--batch", "-"], '{"user_message":"parcel"}\n{"body":"parcel"}\n')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"label":"late"'),
    stderr: expect.stringMatching(/:2: user_message: is missing.* named Text/),
  })
})

it("answers each row of standard input as it comes", async () => {
  const { child, exit } = box.start(process.execPath, [cliPath, "classify", "it.turnout", "--batch", "-"])
  for (const [label, user_message] of Object.entries(topics)) {
    child.stdin.write(`${JSON.stringify({ user_message })}\n`)
    expect(JSON.parse(await new Promise((printed) => child.stdout.once("data", printed))).label).toBe(label)
  }
  child.stdin.end()
  expect((await exit).code).toBe(0)
})
