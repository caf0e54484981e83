import { describe, expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { cellAt, cellBoolean, cellId, labelReader } from "../../../src/domain/tables/cells.js"
import { instantReader } from "../../../src/domain/tables/instants.js"

describe("labels", () => {
  const read = labelReader(["new_event", "café", "US", "us", "__proto__", "1", "true"])

  it.each([
    [" New_Event ", "new_event"],
    ["New event.", "new_event"],
    ["ｎｅｗ＿ｅｖｅｎｔ", "new_event"],
    ["cafe\u0301", "café"],
    ["US", "US"],
    ["__proto__", "__proto__"],
    [1, "1"],
    ["1.0", "1"],
    [true, "true"],
  ])("%j is %s", (cell, label) => expect(read(cell)).toEqual(Either.right(label)))

  it.each([
    ["Us", /could be "US" or "us"/],
    ["new_evnet", /did you mean "new_event"/],
    ["constructor", /is not one of/],
  ])("%s is refused", (cell, problem) => expect(Either.merge(read(cell))).toMatch(problem))
})

it("reads ids, and refuses one that was rounded", () => {
  expect([7, " 7", "7.0", "007", "12e4"].map((id) => Either.merge(cellId(id)))).toEqual(["7", "7", "7", "007", "12e4"])
  expect([1e21, "1.23457E+18", "", {}].map((id) => Either.isLeft(cellId(id)))).toEqual([true, true, true, true])
})

it("reads truth values", () => {
  expect(["TRUE", "t", 1, "是", false, "No"].map((cell) => Either.merge(cellBoolean(cell)))).toEqual([
    ...[true, true, true, true],
    ...[false, false],
  ])
  expect(Either.isLeft(cellBoolean("maybe"))).toBe(true)
})

it("finds no cell on a row's prototype", () => expect(cellAt({}, "constructor")).toBeUndefined())

describe("instants", () => {
  const read = (cell: unknown, ...others: Array<unknown>) => Either.merge(instantReader([cell, ...others])(cell))
  const micros = (iso: string) => Date.parse(iso) * 1000

  it.each([
    "2026-01-31T15:04:00Z",
    "2026-01-31 15:04",
    "2026-01-31 23:04:00+08",
    "2026-01-31T20:34:00.000+0530",
    "2026-01-31 10:04:00 -05:00",
    "2026-01-31 15:04:00 UTC",
    "2026/1/31 下午 03:04:00",
    "2026年1月31日 15:04",
    "31/01/2026 15:04",
    "1/31/26, 3:04 PM",
    "31.01.2026 15:04:00",
    "31-Jan-2026 15:04",
    "January 31, 2026 at 3:04 pm",
    "Sat, 31 Jan 2026 15:04:00 GMT",
    "Sat Jan 31 2026 23:04:00 GMT+0800 (China Standard Time)",
    "Sat Jan 31 15:04:00 2026",
    1769871840,
    "1769871840000",
    46053.62777777778,
  ])("%s", (cell) => expect(read(cell)).toBe(micros("2026-01-31T15:04:00Z")))

  it("keeps microseconds", () => {
    expect(read("2026-01-31 15:04:00.000123+00")).toBe(micros("2026-01-31T15:04:00Z") + 123)
  })

  it("takes the order of day and month from the column, or asks", () => {
    expect(read("01/02/2026", "13/02/2026")).toBe(micros("2026-02-01"))
    expect(read("01/02/2026", "02/13/2026")).toBe(micros("2026-01-02"))
    expect(read("01/02/2026", "02/02/2026")).toMatch(/day or the month first/)
    expect(read("01/02/2026", "13/02/2026", "02/13/2026")).toMatch(/day or the month first/)
  })

  it.each(["2026-02-30", "2026-01-31 25:00", "2026-01-31 10:00 CST", "yesterday", "", null])("%j is none", (cell) => {
    expect(read(cell)).toMatch(/is not a time/)
  })

  it.prop(
    "agrees with Date",
    [FastCheck.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })],
    ([at]) => {
      expect(read(at.toISOString())).toBe(at.getTime() * 1000)
    },
  )
})
