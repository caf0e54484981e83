import { expect, it } from "@effect/vitest"
import { sketchProblem } from "../../../src/domain/study/sketch.js"

it.each([
  "moved house in 1998",
  "born 2003-05-01",
  "on 20030501",
  "back in '98",
  "说２０１９年换了工作",
  "二〇一九年结婚",
  "一九九八年出生",
  "98年搬家",
  "19年3月入职",
  "九八年搬家",
  "民國87年",
])("refuses a year: %s", (sketch) => {
  expect(sketchProblem(sketch, [])?.en).toMatch(/year/)
})

it.each([
  "names a year and a city",
  "picks option 3 of 12",
  "说 12 年前搬过家",
  "提到某年换工作",
  "pays 120000",
  "七八年前的事",
])("accepts: %s", (sketch) => {
  expect(sketchProblem(sketch, ["I picked option 3, and we moved to another city that year"])).toBeUndefined()
})

it.each([
  ["says: My Sister-in-law moved to   ROTTERDAM", "well, my sister in law moved to Rotterdam then"],
  ["用户说搬到杭州，开了一家店", "后来我搬到杭州开了一家店"],
])("refuses a quotation, however it is spaced: %s", (sketch, text) => {
  expect(sketchProblem(sketch, ["another text of the row", text])?.en).toMatch(/long run/)
})

it("refuses a sketch past its length", () => {
  expect(sketchProblem("x".repeat(501), [])?.en).toMatch(/at most 500/)
})
