import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { corpusFolder, readCorpus } from "../../scripts/model/corpus.js"
import { pipelineIds } from "../../src/domain/router/routing/Pipeline.js"

const rows = readCorpus()
const count = (holds: (row: (typeof rows)[number]) => unknown) => rows.filter(holds).length

describe("the corpus", () => {
  it("has 12,000 rows, 6,000 of them Chinese in both scripts", () => {
    expect(rows.length).toBeGreaterThanOrEqual(12_000)
    expect(count(({ lang }) => lang !== "en")).toBeGreaterThanOrEqual(6000)
    for (const script of ["zh-Hans", "zh-Hant"]) expect(count(({ lang }) => lang === script)).toBeGreaterThan(1500)
  })

  it.each(pipelineIds)("shows %s in both languages, also as work that is carried on", (route) => {
    for (const english of [true, false]) {
      const own = rows.filter((row) => row.route === route && (row.lang === "en") === english)
      expect(own.length).toBeGreaterThan(100)
      expect(own.filter(({ continues }) => continues).length).toBeGreaterThan(10)
    }
  })

  it("repeats no route as also fine", () => {
    expect(rows.filter(({ route, also_ok }) => also_ok?.includes(route))).toEqual([])
  })

  it("hardly ever repeats a request", () => {
    const requests = new Set(rows.map(({ prompt, previous_turn }) => JSON.stringify([prompt, previous_turn])))
    expect(requests.size / rows.length).toBeGreaterThan(0.99)
  })

  it("puts each word in one class", () => {
    const lines = readFileSync(join(corpusFolder, "word-classes.txt"), "utf8").match(/^\w.*/gm) ?? []
    const entries = lines.flatMap((line) => line.replace(/^.*?: /, "").split(", "))
    expect(entries.filter((entry, at) => entries.indexOf(entry) !== at)).toEqual([])
  })
})
