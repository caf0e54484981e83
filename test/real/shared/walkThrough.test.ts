/** The commands that open docs/study.md, as they are written, on public sets saved as a spreadsheet saves them. */
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { strFromU8, unzipSync } from "fflate"
import { expect, it } from "vitest"
import { cliPath, projectRoot, sandbox } from "../../support/sandbox.js"

const manual = readFileSync(join(projectRoot, "docs/study.md"), "utf8")
const commands = /^```sh skip\n(.*?)\n```$/ms.exec(manual)[1].split("\n")

const parseLines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
const rowsOf = (set: string, part: string) =>
  parseLines(
    readFileSync(join(process.env.TURNOUT_TEST_SHARED ?? "../shared", `data/intents/${set}/${part}.jsonl`), "utf8"),
  )

/** As Excel's "CSV UTF-8": a byte-order mark, CRLF, and quotes only where they are needed. */
const csv = (rows: ReadonlyArray<object>, columns: Record<string, string>) => {
  const cell = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)
  const lines = [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((name) => row[name]))]
  return `\ufeff${lines.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`
}

it.each([
  {
    set: "banking77",
    columns: { Text: "user_message", Category: "intent" },
    arm: "V0",
    least: 0.9,
    label: "card_arrival",
  },
  {
    set: "crosswoz",
    columns: Object.fromEntries(
      ["case_id", "created_at", "user_message", "assistant_message", "intent"].map((name) => [name, name]),
    ),
    arm: "V2-chained",
    least: 0.97,
    label: expect.any(String),
  },
])(
  "$set goes from a CSV to a classifier, with no key and no edit",
  { timeout: 900_000 },
  async ({ set, columns, arm, least, label }) => {
    const box = sandbox()
    mkdirSync(join(box.root, "bin"))
    symlinkSync(cliPath, join(box.root, "bin/turnout"))
    const shell = async (command: string) => {
      const env = { PATH: `${join(box.root, "bin")}:${box.env.PATH}` }
      const { code, stdout, stderr } = await box.exec("sh", ["-c", command], { env })
      expect(code, `${command}\n${stderr}`).toBe(0)
      return stdout
    }
    const training = rowsOf(set, "train")
    const tickets = csv(training, columns)
    box.write("tickets.csv", tickets)

    const [init, run, errors, compare, exporting, classify] = commands
    for (const command of [init, run, errors]) await shell(command)
    cpSync(box.path("triage/report"), box.path("last-week"), { recursive: true })
    for (const command of [compare, exporting]) await shell(command)
    expect(JSON.parse(await shell(classify))).toMatchObject({ label })

    const { meta, arms, verdict } = JSON.parse(box.read("triage/report/report.json"))
    expect(["pass", "fail"]).toContain(verdict)
    expect(meta.gated_arm).toBe(`candidate/${arm}`)
    expect(arms[meta.gated_arm].n).toBe(training.length)
    expect(
      Object.values(unzipSync(readFileSync(box.path("errors.xlsx"))))
        .map((part) => strFromU8(part))
        .join(),
    ).toContain(training[0].intent)
    expect(box.read("tickets.csv")).toBe(tickets)

    // On rows that it has never seen, the shipped classifier is about as good as the study said.
    const unseen = rowsOf(set, "test")
    box.write("new.csv", csv(unseen, columns))
    const results = parseLines(await shell("turnout classify triage.turnout --batch new.csv")).map((result, at) => ({
      accepted: result.accepted,
      right: result.label === unseen[at].intent,
    }))
    const accuracy = (some) => some.filter(({ right }) => right).length / some.length
    expect(results).toHaveLength(unseen.length)
    expect(accuracy(results)).toBeGreaterThan(least)
    expect(accuracy(results.filter(({ accepted }) => accepted))).toBeGreaterThan(0.96)
  },
)
