/** Reads labelled prompts in the corpus's shape, which real prompts for the benchmarks share. */
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Schema from "effect/Schema"
import { edits } from "../../src/domain/router/model/secondAsk.js"
import type { CorpusRow } from "../../src/domain/router/model/TrainingRow.js"
import { pipelineIds } from "../../src/domain/router/routing/Pipeline.js"
import { Turn } from "../../src/domain/tables/Turn.js"
import { packageRoot } from "../../src/layers/base/packageRoot.js"
import type { Ask } from "./trainClauses.js"

export const corpusFolder: string = join(packageRoot, "corpus")

const Route = Schema.Literal(...pipelineIds)

export const LabelledPrompt = Schema.Struct({
  route: Route,
  also_ok: Schema.optional(Schema.Array(Route).pipe(Schema.maxItems(2))),
  continues: Schema.optional(Schema.Boolean),
  lang: Schema.Literal("en", "zh-Hans", "zh-Hant", "zh-mixed"),
  prompt: Schema.NonEmptyString,
  previous_turn: Schema.optional(Schema.NullOr(Turn)),
  /** Where a real prompt was found. */
  source: Schema.optional(Schema.String),
})
export type LabelledPrompt = typeof LabelledPrompt.Type

export const readJsonLines = <A, I>(schema: Schema.Schema<A, I>, file: string): ReadonlyArray<A> => {
  const decode = Schema.decodeSync(Schema.parseJson(schema))
  const lines = readFileSync(file, "utf8").trim().split("\n")
  return lines.map((line, at) => {
    try {
      return decode(line)
    } catch (cause) {
      throw new Error(`${file}:${at + 1} is not a valid row`, { cause })
    }
  })
}

export const readCorpus = (): ReadonlyArray<LabelledPrompt> =>
  readdirSync(corpusFolder)
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .flatMap((name) => readJsonLines(LabelledPrompt, join(corpusFolder, name)))

/** Reads lines of `edit: ask | ask`. */
export const readAsks = (): ReadonlyArray<Ask> =>
  [...readFileSync(join(corpusFolder, "asks.txt"), "utf8").matchAll(/^(\w+): (.*)$/gm)].flatMap(
    ([, name, asks = ""]) => {
      const edit = Schema.decodeUnknownSync(Schema.Literal(...edits))(name)
      return asks.split(" | ").map((prompt) => ({ prompt, edit }))
    },
  )

/** Neighbouring rows tell of one project, so this many count as one conversation. */
const conversationLength = 40

export const corpusRowOf = (row: LabelledPrompt, at: number): CorpusRow => ({
  prompt: row.prompt,
  previousTurn: row.previous_turn ?? undefined,
  route: row.route,
  alsoOk: row.also_ok ?? [],
  continues: row.continues ?? false,
  conversation: String(Math.floor(at / conversationLength)),
})
