import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate"
import { xlsxFile } from "../../../src/domain/study/sheet/xlsxFile.js"
import { numberText, workbookRows } from "../../../src/domain/tables/workbook.js"
import { readXlsx } from "../../../src/layers/tables/xlsx.js"

const wanted = { expect: ["turn_id", "created_at"] }
const notes = xlsxFile({ columns: [{ name: "Read me", width: 9, choices: [] }], rows: [["Exported today"]] })

it.effect("finds the table on a later sheet, with numbers, dates and truth values as text", () =>
  Effect.gen(function* () {
    const parts = unzipSync(notes)
    const text = (at: string, value: string) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`
    const header = text("B3", "turn_id") + text("C3", "created_at") + text("D3", "agrees") + text("E3", "note")
    const cells = `<c r="B4"><v>9007199254740993</v></c><c r="C4" s="2"><v>46053.5</v></c><c r="D4" t="b"><v>1</v></c>${text("E4", "a_x000D_\nb")}`
    const rows = `<row r="1">${text("A1", "March")}</row><row r="3">${header}</row><row r="4">${cells}</row>`
    parts["xl/worksheets/sheet2.xml"] = strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`)
    // The header's style becomes a date's.
    parts["xl/styles.xml"] = strToU8(strFromU8(parts["xl/styles.xml"]).replace('"49" fontId="1"', '"22" fontId="1"'))
    expect(yield* readXlsx(Buffer.from(zipSync(parts)), wanted)).toEqual([
      {
        line: 4,
        cells: { turn_id: "9007199254740993", created_at: "2026-01-31T12:00:00.000Z", agrees: "true", note: "a\nb" },
      },
    ])
  }),
)

it.effect("refuses a workbook that would unpack past the limit, without unpacking it", () =>
  Effect.gen(function* () {
    const archive = Buffer.from(zipSync(unzipSync(notes), { level: 0 }))
    const unpackedSizeOfFirstFile = archive.indexOf("PK\x01\x02", 0, "latin1") + 24
    archive.writeUInt32LE(2 ** 30, unpackedSizeOfFirstFile)
    expect(yield* readXlsx(archive, wanted)).toMatchObject([{ problem: expect.stringContaining("over 256 MB") }])
  }),
)

const table = (...ids: Array<string>) => [["turn_id", "created_at"], ...ids.map((id) => [id, "2026-01-31"])]

it("passes over a chart and a sheet with no rows, and refuses to choose between two tables", () => {
  const sheets = [
    { sheet: "Chart", data: undefined },
    { sheet: "Blank form", data: table() },
    { sheet: "Jan", data: table("1") },
  ]
  expect(workbookRows(sheets, wanted)).toMatchObject([{ cells: { turn_id: "1" } }])
  expect(workbookRows([...sheets, { sheet: "Feb", data: table("2") }], wanted)).toMatchObject([
    { problem: expect.stringContaining('"Jan" and "Feb"') },
  ])
})

it("gives a time, a day or a fraction back as it was typed", () => {
  const typed = ["1899-12-30T07:30Z", "1899-12-30T07:30:05Z", "2014-09-01"].map((at) => [new Date(at)])
  expect(workbookRows([{ sheet: "s", data: [["said"], ...typed] }], wanted)).toMatchObject(
    ["07:30", "07:30:05", "2014-09-01"].map((said) => ({ cells: { said } })),
  )
  expect(["1.1000000000000001", "7.0000000000000007E-2", "9007199254740993.0", "1.2E+18"].map(numberText)).toEqual([
    "1.1",
    "0.07",
    "9007199254740993.0",
    "1.2E+18",
  ])
})

it.effect("reads back a text that looks like the format's own escape", () =>
  Effect.gen(function* () {
    const sheet = xlsxFile({ columns: [{ name: "turn_id", width: 9, choices: [] }], rows: [["_x0041_\u001b"]] })
    expect(yield* readXlsx(Buffer.from(sheet), wanted)).toEqual([{ line: 2, cells: { turn_id: "_x0041_\u001b" } }])
  }),
)
