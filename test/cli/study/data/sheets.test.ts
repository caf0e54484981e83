import { readFileSync, statSync } from "node:fs"
import { strFromU8, unzipSync } from "fflate"
import { readSheet } from "read-excel-file/node"
import { describe, expect, it } from "vitest"
import { xlsxFile } from "../../../../src/domain/study/sheet/xlsxFile.js"
import { labellingBox, studyYaml, turns } from "../../../support/labelling.js"

const merge = ["data", "merge", "study.yaml"]

describe.concurrent("a sheet", () => {
  it("goes out as xlsx, in text cells alone, and comes back by turn_id", async () => {
    const box = labellingBox()
    await box.turnout(["data", "export", "study.yaml", "--out", "sheet.xlsx"])
    expect(statSync(box.path("sheet.xlsx")).mode & 0o777).toBe(0o600)
    const xml = strFromU8(unzipSync(readFileSync(box.path("sheet.xlsx")))["xl/worksheets/sheet1.xml"])
    expect(xml).toContain("=1+1 _x001B_[2J&lt;b&gt;_x005F_x0041_")
    expect(xml).not.toMatch(/<f>|<v>|CANDIDATE|THE LAST REPLY/)

    expect((await readSheet(box.path("sheet.xlsx"), "labels"))[1]).toEqual([
      "answer",
      "answers the open question",
      "true",
    ])
    expect(xml).toMatch(/labels!\$A\$2:\$A\$4<.*labels!\$C\$2:\$C\$3</)

    const [header, ...rows] = await readSheet(box.path("sheet.xlsx"))
    expect(rows.map(([id]) => id)).toEqual(turns.map(({ turn_id }) => turn_id))
    const answers = ["Answer", "new event", ""]
    const filled = rows.map((row, at) => row.with(header.indexOf("intent"), answers[at]).map((cell) => cell ?? ""))
    const columns = header.map((name) => ({ name, width: 9, choices: [] }))
    box.write("filled.xlsx", xlsxFile({ columns, rows: filled.reverse() }))
    expect((await box.turnout([...merge, "filled.xlsx"])).stdout).toBe("Merged 2 turns into turns.jsonl.\n")
    expect(box.labels()).toEqual(["answer  human", "new_event  human", ""])
    expect(box.rows()).toMatchObject(turns)
  })

  it("goes out as CSV with a mark, and formulas and long ids guarded", async () => {
    const box = labellingBox()
    await box.turnout(["data", "export", "study.yaml", "--out", "sheet.csv"])
    const csv = box.read("sheet.csv")
    expect(csv).toMatch(/^\ufeff.*"'9007199254740993".*"'007".*"'=1\+1.*"'-3".*"'@all/s)
    box.write("sheet.csv", csv.replaceAll(',"","","unclear"', ',"answer","YES","unclear"'))
    await box.turnout([...merge, "sheet.csv"])
    expect(box.labels()).toEqual(Array(3).fill("answer true human"))
    expect((await box.turnout(["data", "export", "study.yaml", "--out", "sheet.csv"])).stderr).toContain(
      "may hold labels",
    )
  })

  it("that differs stops the merge and lists the rows, unless it may overwrite", async () => {
    const box = labellingBox(
      turns.map((turn, at) => (at < 2 ? { ...turn, intent: "answer", gold_source: "model" } : turn)),
    )
    const before = box.read("turns.jsonl")
    box.write("sheet.csv", "turn_id,intent,agrees\n9007199254740993,answer,no\n007,unclear,\n-3,unclear,\n")
    const { code, stderr } = await box.turnout([...merge, "sheet.csv"])
    expect(stderr).toContain('row 3: 007: intent is "answer" in the data file, and "unclear" here')
    expect([code, box.read("turns.jsonl")]).toEqual([1, before])
    await box.turnout([...merge, "sheet.csv", "--overwrite"])
    expect(box.labels()).toEqual(["answer false model", "unclear  human", "unclear  human"])
  })

  it("with faults has them all listed", async () => {
    const box = labellingBox()
    box.write(
      "sheet.csv",
      "turn_id,intent,sketch\n9.0072E+15,answer,\n7,answer,\n007,anwser,\n-3,answer,\n-3,unclear,\n-3,,wed in 1999\n",
    )
    expect((await box.turnout([...merge, "sheet.csv", "--overwrite"])).stderr).toMatch(
      /row 2: .*rounded.*row 3: .*not in the data.*row 4: .*did you mean "answer".*row 6: .*earlier row.*row 7: .*year/s,
    )
  })

  it("whose labels break an invariant is merged with a warning", async () => {
    const box = labellingBox()
    box.write("sheet.csv", "turn_id,intent,agrees\n007,unclear,yes\n-3,answer,yes\n")
    expect((await box.turnout([...merge, "sheet.csv"])).stderr).toContain(
      "the labels of 007 break the study's invariants",
    )
  })

  it("isn't needed where all is labelled, though a model's labels are pointed out", async () => {
    const box = labellingBox(
      turns.map((turn) => ({ ...turn, intent: "answer", agrees: true })),
      `${studyYaml}labels: model\n`,
    )
    expect(await box.turnout(["data", "label", "study.yaml"])).toMatchObject({
      stdout: "Nothing is left to label in turns.jsonl.\n",
      stderr: expect.stringContaining("a model made the gold of 3 turns"),
    })
  })

  it("is the way out where there is no terminal", async () => {
    expect((await labellingBox().turnout(["data", "label", "study.yaml"])).stderr).toContain("use data export")
  })
})
