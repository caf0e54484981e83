import { expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import Papa from "papaparse"
import { csvFile } from "../../../../src/domain/study/sheet/csvFile.js"
import { unguarded } from "../../../../src/domain/tables/cells.js"

const text = FastCheck.array(FastCheck.constantFrom(..." \t\u3000=+-@＝'07e.a"), { minLength: 1, maxLength: 5 })

it.prop(
  "a cell is no formula in the file, and comes back as it was",
  [text.map((characters) => characters.join(""))],
  ([cell]) => {
    const written = Papa.parse(csvFile({ columns: [{ name: "a", width: 1 }], rows: [[cell]] }), { delimiter: "," })
    expect(written.data[1][0]).not.toMatch(/^\s*[=+\-@＝]/)
    expect(unguarded(written.data[1][0])).toBe(cell)
  },
  { fastCheck: { numRuns: 500 } },
)
