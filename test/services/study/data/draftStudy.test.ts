import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { tableRows } from "../../../../src/layers/tables/tableReader.js"
import { draftStudy } from "../../../../src/services/study/data/draftStudy.js"
import { TableReader } from "../../../../src/services/tables/TableReader.js"
import { parse } from "../../../support/study.js"

const draft = (content: string, named = {}) =>
  draftStudy({ from: "t.csv", data: "../t.csv", ...named }).pipe(
    Effect.provideService(TableReader, {
      rows: (file, options) => tableRows(Stream.succeed(Buffer.from(content)), file, options),
    }),
    Effect.map((drafted) => ({ ...drafted, study: Either.getOrThrow(parse(drafted.text)) })),
  )

const body = ["my card is lost,card", "where is my card,card", "send it back,refund", "money back please,refund"]
const table = (header: string, more = (_: number) => "") =>
  [header, ...body.map((row, at) => row + more(at))].join("\n")

describe("the columns", () => {
  it.effect.each([
    ["usual names", table("Text,Category"), {}, ["Text", "Category"]],
    ["Chinese names under a title", `三月的工单\n${table("内容,类别")}`, {}, ["内容", "类别"]],
    ["what they hold", table("Customer wrote,Queue,no", (at) => `,${at}`), {}, ["Customer wrote", "Queue"]],
    ["flags", table("a,b,label", (at) => `,x${at % 2}`), { text: "A", label: "b" }, ["a", "b"]],
    ["the incumbent's aside", table("a,b,c", (at) => `,x${at % 2}`), { incumbent: "c" }, ["a", "b"]],
  ] as const)("are found by %s", ([, content, named, expected]) =>
    Effect.map(draft(content, named), ({ columns, rows, study }) => {
      expect([columns.text, columns.label]).toEqual(expected)
      expect(rows.map(({ state, gold }) => `${state.user_message},${gold[study.gated.name]}`)).toEqual(body)
    }),
  )

  it.effect.each([
    [
      table("text,intent,category", () => ",x"),
      {},
      /with --label COLUMN\. Its columns are "text", "intent", "category"/,
    ],
    [
      table("Customer wrote,Queue (final),Bot guess", (at) => `,x${at % 2}`),
      {},
      /Its columns are "Customer wrote", "Queue \(final\)", "Bot guess"/,
    ],
    [table("my card is new,card"), {}, /seems to have no header/],
    [table("my card is new,card"), { label: "queue" }, /Its columns are a text of 14 characters, "card"/],
    [table("a,b,c", (at) => `,some other words ${at}`), {}, /with --text COLUMN\./],
    [table("text,label"), { label: "lable" }, /no column lable \(did you mean "label"/],
    [table("text,label"), { label: "label", incumbent: "label" }, /different columns/],
    ["text,label\na b,x\nc d,x", {}, /2 to 255 labels in the column label, and found 1/],
    ["text,label\n", {}, /is empty/],
    [table("text,label,turn_id", () => ",7"), {}, /t.csv:3: turn_id: duplicate/],
  ] as const)("are asked for, or refused (case %#)", ([content, named, message]) =>
    Effect.map(Effect.flip(draft(content, named)), (error) => expect(error.message).toMatch(message)),
  )
})

it.effect("keeps any label as it is spelt, and joins the spellings of one", () =>
  Effect.gen(function* () {
    const labels = ["# a: b", "01", "Refund", "__proto__", "no", "true", "退款"]
    const rows = [...labels, "Refund", "refund "].map((label, at) => `text ${at},${label}`)
    const { study } = yield* draft(["text,label", ...rows, "not labelled yet,"].join("\n"))
    expect(Object.keys(study.gated.question.criteria).sort()).toEqual(labels)
  }),
)

it.effect("turns off the gates that need an incumbent, unless one is named", () =>
  Effect.gen(function* () {
    const content = table("text,label,logged", () => ",card")
    expect((yield* draft(content)).study).toMatchObject({
      candidate: { backend: "local" },
      incumbent: undefined,
      gates: { accuracy_margin: "off", label_loss: "off", high_confidence_error: 0.03 },
    })
    expect((yield* draft(content, { incumbent: "logged" })).study).toMatchObject({
      incumbent: { backend: "column", column: "logged" },
      gates: { accuracy_margin: 0.03, label_loss: 0.2 },
    })
  }),
)

it.effect.each([
  ["会话ID,内容,意图,回复", (at: number) => `${at % 2},第${at}句话,x${at % 3},答${at}`],
  ["dialogue_id,turn_id,text,label,reply", (at: number) => `${at % 2},${at >> 1},第${at}句话,x${at % 3},答${at}`],
] as const)("links the turns of each conversation under %s", ([header, line]) =>
  Effect.gen(function* () {
    const { rows, study, warnings } = yield* draft(
      [header, ...Array.from({ length: 24 }, (_, at) => line(at))].join("\n"),
    )
    expect(study.language).toBe("zh")
    expect(warnings.length).toBe(header.includes("turn_id") ? 1 : 0)
    expect(rows.slice(0, 12).map(({ previousTurn }) => previousTurn?.assistant_message)).toEqual([
      undefined,
      ...Array.from({ length: 11 }, (_, at) => `答${2 * at}`),
    ])
  }),
)

it.effect("counts what a run would leave out, and says where the rows are too few to run on", () =>
  Effect.gen(function* () {
    const few = `${table("text,label,logged", (at) => [",Card", ",", ",7", ",card"][at])}\nlost,#N/A,card\nnew,,card`
    expect(yield* draft(few, { incumbent: "logged" })).toMatchObject({
      labels: ["card", "refund"],
      unlabelledRows: 2,
      unusableAnswers: 2,
      whyUntrainable: expect.stringContaining("found 4"),
    })
    const enough = ["text,label", ...[..."abcdefghijkl"].map((word, at) => `about ${word},x${at % 2}`)].join("\n")
    expect(yield* draft(enough)).toMatchObject({ unlabelledRows: 0, unusableAnswers: 0, whyUntrainable: undefined })
  }),
)

it.effect("puts the limit of an unsure answer above a toss-up where there are two labels", () =>
  Effect.gen(function* () {
    expect((yield* draft(table("text,label"))).study.confidence).toEqual({ high: 0.9, low: 0.75 })
    expect((yield* draft(`${table("text,label")}\nhello there,other`)).study.confidence.low).toBe(0.5)
  }),
)

it.effect.each(["oldest", "newest"])("orders turns of the same minute in a file with the %s first", (first) =>
  Effect.gen(function* () {
    const lines = [0, 0, 1, 1, 1, 2].map((minute, at) => `c1,2026-01-31 10:0${minute},turn ${at},x${at % 2}`)
    const { rows } = yield* draft(
      ["conversation_id,time,text,label", ...(first === "oldest" ? lines : lines.toReversed())].join("\n"),
    )
    expect(rows.map(({ state, previousTurn }) => [previousTurn?.user_message, state.user_message])).toEqual(
      lines.map((_, at) => [at === 0 ? undefined : `turn ${at - 1}`, `turn ${at}`]),
    )
  }),
)
