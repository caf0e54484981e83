import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { describe } from "../../help.js"
import { argument, encoding } from "../../options.js"

const handlers = Effect.promise(() => import("./learn.js"))

export const learn = Command.make(
  "learn",
  {
    file: Args.optional(
      argument("file", "Rows of prompt, route and previous_turn. Default: your agents' transcripts."),
    ),
    encoding,
  },
  (options) => Effect.flatMap(handlers, ({ learn }) => learn(options)),
).pipe(
  describe(
    "Train a personal model on your own prompts, and keep it if it is better.",
    "turnout learn",
    "turnout learn labelled.jsonl",
  ),
)

export const forget = Command.make("forget", {}, () => Effect.flatMap(handlers, ({ forget }) => forget)).pipe(
  describe("Erase the personal model.", "turnout forget"),
)
