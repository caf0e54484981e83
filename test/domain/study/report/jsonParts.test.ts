import { expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { partsParser } from "../../../../src/domain/study/report/jsonParts.js"

const awkward = FastCheck.constantFrom('"rows": [', "\\", '\\"', "],}", "a\nb")
const value = FastCheck.oneof(
  FastCheck.jsonValue({ maxDepth: 3 }),
  awkward,
  FastCheck.record({ rows: FastCheck.array(awkward) }),
)

it.prop(
  "finds the same members and rows wherever the pieces are cut",
  [value, FastCheck.array(value), value, FastCheck.constantFrom(0, 2), FastCheck.integer({ min: 1, max: 40 })],
  ([before, rows, after, indent, size]) => {
    const text = JSON.stringify({ before, rows, after }, null, indent)
    const parser = partsParser()
    const pieces = Array.from({ length: Math.ceil(text.length / size) }, (_, at) =>
      text.slice(at * size, (at + 1) * size),
    )
    const parts = [...pieces.flatMap((piece) => [...parser.push(piece)]), ...parser.end()]
    const parsed = parts.map((part) => JSON.parse(part.kind === "row" ? part.text : `{${part.text}}`))
    expect(JSON.stringify(parsed)).toBe(JSON.stringify([{ before }, ...rows, { after }]))
    for (const { line, text: own } of parts) expect(text.split("\n")[line - 1]).toContain(own.split("\n")[0])
  },
  { fastCheck: { numRuns: 300 } },
)
