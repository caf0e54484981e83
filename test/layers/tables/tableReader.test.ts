import { truncateSync } from "node:fs"
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import * as Stream from "effect/Stream"
import Papa from "papaparse"
import { layerFiles, tableRows } from "../../../src/layers/tables/tableReader.js"
import { type ReadOptions, TableReader } from "../../../src/services/tables/TableReader.js"
import { jsonLines, sandbox } from "../../support/sandbox.js"

const wanted = { expect: ["turn_id", "user_message"] }

const inPieces = (content: string | Uint8Array, size: number) => {
  const bytes = Buffer.from(content)
  const count = Math.ceil(bytes.length / size)
  return Stream.fromIterable(Array.from({ length: count }, (_, at) => bytes.subarray(at * size, (at + 1) * size)))
}
const rowsOf = (content: string | Uint8Array, options: ReadOptions = wanted, size = 65_536) =>
  Effect.map(Stream.runCollect(tableRows(inPieces(content, size), "data", options)), (rows) => [...rows])
const cellsOf = (...args: Parameters<typeof rowsOf>) => Effect.map(rowsOf(...args), (rows) => rows.map((r) => r.cells))
const problemOf = (...args: Parameters<typeof rowsOf>) => Effect.map(Effect.flip(rowsOf(...args)), (e) => e.message)

const rows = [
  { turn_id: "1", user_message: 'yes, "that" one' },
  { turn_id: "2", user_message: "第二行\n换行" },
]
const csv = 'turn_id,user_message\n1,"yes, ""that"" one"\n2,"第二行\n换行"\n'
const utf16 = (text: string) => Buffer.from(text, "utf16le")
const hex = (before: string, bytes: string) => Buffer.concat([Buffer.from(before), Buffer.from(bytes, "hex")])

describe("the same rows come out of", () => {
  it.effect.each(
    Object.entries({
      "JSON Lines": jsonLines(rows),
      "JSON Lines with a mark, CRLF and gaps": `\ufeff${jsonLines(rows).replaceAll("\n", "\r\n \r\n")}`,
      "a JSON array": JSON.stringify(rows),
      "an indented array in a fence": `\`\`\`json\n// exported\n${JSON.stringify(rows, null, 2)}\n\`\`\``,
      "JSON with commas after the last items": JSON.stringify(rows).replace(/[}\]]/g, ",$&"),
      "JSON in camel case": jsonLines(rows).replaceAll("user_message", "userMessage"),
      "an object that wraps them": JSON.stringify({ id: 7, fields: ["a"], data: rows, next: null }),
      "an indented object that wraps them twice": JSON.stringify({ ok: true, result: { rows } }, null, 2),
      "indented objects with commas after the last items": rows
        .map((row) => JSON.stringify(row, null, 2).replace("\n}", ",\n},"))
        .join("\n"),
      "an array with a row to a line": `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]`,
      CSV: csv,
      "CSV with CR": csv.replaceAll("\n", "\r"),
      "CSV with mixed line ends": csv.replace("\n", "\r\n"),
      "UTF-16 with a mark": utf16(`\ufeff${csv}`),
      "big-endian UTF-16 with none": utf16(csv).swap16(),
      semicolons: `sep=;\n${Papa.unparse(rows, { delimiter: ";" })}`,
      tabs: Papa.unparse(rows, { delimiter: "\t" }),
      "spaces after the commas": Papa.unparse(rows, { delimiter: ", ", quotes: true }),
      "spaces after some commas": csv.replace("turn_id,", "turn_id, ").replace("1,", "1,  "),
      "a title and empty rows": `Turns, March\n\n${csv.replace("\n2", "\n,\n\n2")},\n`,
      "names as words": csv.replace("turn_id,user_message", "Turn ID ,User Message"),
      "a data frame's index": ',turn_id,user_message\n0,1,"yes, ""that"" one"\n1,2,"第二行\n换行"',
      "psql's table": ' turn_id | user_message\n---------+---\n 1 | yes, "that" one\n 2 | "第二行\n换行"\n(2 rows)\n',
      "two files joined": csv.replace("\n2", "\nturn_id,user_message\n2"),
    }),
  )("%s", ([, content]) =>
    Effect.gen(function* () {
      expect(yield* cellsOf(content)).toEqual(rows)
      expect(yield* cellsOf(content, wanted, 1)).toEqual(rows)
    }),
  )
})

describe("encodings", () => {
  const gb = "ced2cfebd0deb8c4b3f6c9facab1bce4"
  const big5 = "a7dab751add7a7efa558a5cdaec9b6a1"

  it.effect.each([
    [gb, "我想修改出生时间"],
    [big5, "我想修改出生時間"],
    ["c4e3bac3", "你好"],
    ["646f6e92742093676f94", "don’t “go”"],
    ["636166e920e0206c61206372e86d65", "café à la crème"],
  ])("tells the encoding of %s, however late it comes", ([bytes = "", text]) =>
    Effect.gen(function* () {
      const cells = yield* cellsOf(hex(`user_message\n${"plain\n".repeat(30_000)}`, bytes))
      expect(cells.at(-1)).toEqual({ user_message: text })
    }),
  )

  it.effect("names an encoding that it detects, and takes one that it is given", () =>
    Effect.gen(function* () {
      const named: Array<string> = []
      const options = { ...wanted, onDetected: (name: string) => Effect.sync(() => void named.push(name)) }
      const content = hex("user_message\n", big5)
      yield* cellsOf(csv, options)
      yield* cellsOf(content, options)
      expect(yield* cellsOf(hex("user_message\n", "c4e3bac3"), { ...options, encoding: "big5" })).toEqual([
        { user_message: "斕疑" },
      ])
      expect(named).toEqual(["big5"])
    }),
  )

  it.effect("names the line of a damaged byte in UTF-8", () =>
    Effect.gen(function* () {
      const content = hex(`user_message\n${"你好吗\n".repeat(1000)}`, "ff0a")
      expect(yield* problemOf(content)).toMatch(/^data:1002: is not valid utf-8/)
    }),
  )
})

describe("cells", () => {
  it.effect("keep the digits of a long id, and only of a number", () =>
    Effect.gen(function* () {
      const line =
        '{"turn_id": 9007199254740993, "n": [12, 0.12345678901234567], "t": "\\":9007199254740993", "x": NaN}'
      expect(yield* cellsOf(line)).toEqual([
        { turn_id: "9007199254740993", n: [12, 0.12345678901234566], t: '":9007199254740993', x: null },
      ])
    }),
  )

  it.effect("keep those digits in an array on one line of any length", () =>
    Effect.gen(function* () {
      const row = `{"turn_id":9007199254740993,"user_message":"${"a, 9007199254740993 ".repeat(50)}"}`
      const cells = yield* cellsOf(`[${Array(2500).fill(row).join(",")}]`)
      expect(cells).toEqual(Array(2500).fill({ ...JSON.parse(row), turn_id: "9007199254740993" }))
    }),
  )

  it.effect("hold the JSON that they spell out, unless a person typed it", () =>
    Effect.gen(function* () {
      expect(yield* cellsOf("User Message,options,note,gold\n[1],[1],[a],\n")).toEqual([
        { user_message: "[1]", options: [1], note: "[a]", gold: null },
      ])
    }),
  )

  it.effect("are empty where a database tool wrote so, unless a user said it or a label is named so", () =>
    Effect.gen(function* () {
      const content = "user_message,assistant_message,a,b\nnull,NULL,null,\\N\n"
      expect(yield* cellsOf(content)).toEqual([{ user_message: "null", assistant_message: null, a: null, b: null }])
      expect(yield* cellsOf(content, { ...wanted, nullIsLabel: true })).toMatchObject([{ a: "null", b: null }])
    }),
  )

  it.effect.each([1, 65_536])("keep their quotes in a TSV file that quotes nothing (pieces of %d)", (size) =>
    Effect.gen(function* () {
      const said = ['"Yes" I said', '"好"，"不好"', 'a 5" nail']
      const content = `turn_id\tuser_message\n${said.map((text, at) => `${at}\t${text}`).join("\n")}`
      expect((yield* cellsOf(content, wanted, size)).map((cells) => cells.user_message)).toEqual(said)
    }),
  )

  it.effect.each([
    ["\t", ["a", '"the export is empty', "rename it", 'a margin of 2"', "thanks"]],
    ["\t", ['"never closed', "b", "c"]],
    ["\t", ['"one', 'and "another" here', '"', '"', "e"]],
    ["\t", ['"far from its partner', ...Array(9000).fill("some more text"), 'end"']],
    [",", ["a", '"the export is empty', "rename it", 'a margin of 2"', "thanks"]],
  ] as const)("never join rows by stray quotes (case %#)", ([separator, said]) =>
    Effect.gen(function* () {
      const made = said.map((text, at) => ({ turn_id: `t${at}`, user_message: text, gold: "x" }))
      for (const columns of [["turn_id", "user_message"] as const, ["turn_id", "user_message", "gold"] as const]) {
        const lines = [columns, ...made.map((row) => columns.map((name) => row[name]))]
        const read = yield* rowsOf(lines.map((cells) => cells.join(separator)).join("\n"), wanted, 997)
        expect(read.map(({ line, cells }) => [line, cells.user_message])).toEqual(
          said.map((text, at) => [at + 2, text]),
        )
      }
    }),
  )

  it.effect("keep their lines and indents in a TSV file that quotes", () =>
    Effect.gen(function* () {
      const made = ["if x:\n\treturn", "a\tb", 'say "a"\nb\tc'].map((text) => ({ turn_id: "1", user_message: text }))
      expect(yield* cellsOf(Papa.unparse(made, { delimiter: "\t" }))).toEqual(made)
    }),
  )

  it.effect("keep their commas in a file of one column", () =>
    Effect.gen(function* () {
      expect(yield* cellsOf("user_message\nwell, no; a\tb\n")).toEqual([{ user_message: "well, no; a\tb" }])
    }),
  )

  it.effect("come from the mapped column, and never from its namesake", () =>
    Effect.gen(function* () {
      const options = { expect: ["intent"], columns: { intent: "Gold", user_message: "内容" } }
      const content = jsonLines([{ 内容: "a", intent: "logged", gold: "true" }, { intent: "logged" }])
      expect(yield* cellsOf(content, options)).toEqual([{ user_message: "a", intent: "true" }, {}])
    }),
  )

  it.effect("may be named __proto__", () =>
    Effect.gen(function* () {
      const [cells] = yield* cellsOf("Turn ID,__proto__\n1,x\n")
      expect(JSON.stringify(cells)).toBe('{"turn_id":"1","__proto__":"x"}')
    }),
  )

  it.effect("know the line that they start on", () =>
    Effect.gen(function* () {
      expect((yield* rowsOf(`title\n${csv}\n3,c`)).map(({ line }) => line)).toEqual([3, 4, 7])
      expect((yield* rowsOf(JSON.stringify({ rows }, null, 1))).map(({ line }) => line)).toEqual([3, 7])
      expect((yield* rowsOf(JSON.stringify(rows, null, 1))).map(({ line }) => line)).toEqual([2, 6])
    }),
  )
})

describe("a refusal names the cause and the place", () => {
  it.effect.each([
    ['{"a":1}\n{"a":"secret\n{"a":2}', /^data:2: is not valid JSON/],
    ['{"a":1}\n{"a":secret}', /^data:2: is not valid JSON\. (?!.*secret)/],
    ['{"a":1}\n\n{"a":1', /^data:3: what starts here is never closed/],
    ['[{"a":1},', /^data:1: what starts here is never closed/],
    ['{"train":[{"turn_id":1}],\n"test":[{"turn_id":2}]}', /^data:2: has rows under both "train" and "test"/],
    ['{"chat":1,"turns":[{"turn_id":1}]}\n{"chat":2,"turns":[]}', /^data:2: expected the file to end.*"turns"/],
    [`{"a":${"[".repeat(99)}${"]".repeat(99)}}\n`, /^data:1: this row nests over 64 deep/],
    ['{"a":1}\n"text"', /^data:2: expected a JSON object/],
    [`{"a":${"[".repeat(50_000)}`, /^data:1: this row nests over 64 deep/],
    [`{"a":"${"x".repeat(17 * 2 ** 20)}"}`, /^data:1: this row is over the limit of 16 MB/],
    [`turn_id,user_message\n1,"${"x".repeat(40 * 2 ** 20)}`, /^data:2: this row is over the limit of 16 MB/],
    ['turn_id,user_message\n1,a\n2,"open\nand,c', /^data:3: a quoted cell is not closed/],
    ['turn_id\tuser_message\tgold\n1\t"a\tx\n2\tb\n3\tc"\tx', /^data:2: a quote here opens a cell/],
    ["turn_id,user_message\n1,well, no", /^data:2: has more cells than the header's 2/],
    ["turn_id,turn_id\n1,2", /^data:1: has two columns named "turn_id"/],
    ["Turn ID,turnId\n1,2", /both "Turn ID" and "turnId" could be the column turn_id/],
    [hex("", "d0cf11e0a1b1"), /old xls workbook/],
    [hex("PK", "0304ffff"), /not an xlsx workbook/],
  ] as const)("case %#", ([content, message]) =>
    Effect.map(problemOf(content), (problem) => expect(problem).toMatch(message)),
  )

  it.effect("after the rows before it", () =>
    Effect.gen(function* () {
      const read = yield* Stream.runCollect(Stream.either(tableRows(inPieces('{"a":1}\n{]', 99), "data", wanted)))
      expect([...read].map(Either.isRight)).toEqual([true, false])
    }),
  )

  it.effect("for a file that is missing, a folder or too large", () =>
    Effect.gen(function* () {
      const box = sandbox()
      const reader = yield* TableReader
      const problem = (file: string) => Effect.flip(Stream.runDrain(reader.rows(file, wanted)))
      truncateSync(box.write("huge.csv", ""), 2 ** 32 + 1)
      expect((yield* problem(box.path("none.csv"))).message).toMatch(/no such file/)
      expect((yield* problem(box.cwd)).message).toMatch(/it is a folder/)
      expect((yield* problem(box.path("huge.csv"))).message).toMatch(/over the limit of 4096 MB/)
    }).pipe(Effect.provide(layerFiles)),
  )
})

describe("fuzzing", () => {
  const marks = [...'",;\t\n\r {}[]\\:#`1a中\0\ufeff', "turn_id", "user_message", "NaN", '{"a":', "9007199254740993"]
  const soup = FastCheck.array(FastCheck.constantFrom(...marks), { maxLength: 40 }).map((parts) => parts.join(""))
  const size = FastCheck.integer({ min: 1, max: 50 })
  const runs = { fastCheck: { numRuns: 60 } }

  it.effect.prop(
    "any bytes give rows or an InputError",
    [FastCheck.oneof(soup, FastCheck.uint8Array({ maxLength: 60 })), size],
    ([content, pieceSize]) =>
      Effect.map(
        Effect.either(rowsOf(content, wanted, pieceSize)),
        (read) => Either.isRight(read) || read.left._tag === "InputError",
      ),
    runs,
  )

  it.effect.prop(
    "any text survives JSON and CSV, wherever the pieces end",
    [FastCheck.array(soup, { minLength: 1, maxLength: 5 }), size, FastCheck.constantFrom(",", ";", "\t", "|")],
    ([texts, pieceSize, delimiter]) =>
      Effect.gen(function* () {
        const made = texts.map((text, at) => ({ turn_id: `t${at}`, user_message: `<${text.replaceAll("\r", "")}>` }))
        expect(yield* cellsOf(jsonLines(made), wanted, pieceSize)).toEqual(made)
        const indented = JSON.stringify(made, null, 1).replaceAll("\ufeff", "")
        expect(yield* cellsOf(indented, wanted, pieceSize)).toEqual(JSON.parse(indented))
        // A TSV's cell with such a line can't be told from rows between stray quotes.
        if (delimiter === "\t" && made.some(({ user_message }) => /\n[^\t\n]+\t/.test(user_message))) return
        expect(yield* cellsOf(Papa.unparse(made, { delimiter }), wanted, pieceSize)).toEqual(made)
      }),
    runs,
  )

  it.effect.each([",", "\t"])("a file of many pieces, split by %j, loses no row at a seam", (delimiter) =>
    Effect.gen(function* () {
      const made = Array.from({ length: 9000 }, (_, at) => ({ turn_id: `${at}`, user_message: `"中" ${at},\n"x"` }))
      expect(yield* cellsOf(Papa.unparse(made, { delimiter }), wanted, 997)).toEqual(made)
    }),
  )
})
