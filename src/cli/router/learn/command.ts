import * as Effect from "effect/Effect"
import { command } from "../../define.js"
import { argument, encoding, orElse } from "../../options.js"

const handlers = Effect.promise(() => import("./learn.js"))

export const learn = command({
  name: "learn",
  summary: "Train a personal model on your own prompts, and keep it if it is better.",
  examples: ["turnout learn", "turnout learn labelled.jsonl"],
  parameters: {
    file: orElse(
      argument("file", "Rows of prompt, route and previous_turn. Default: your agents' transcripts."),
      undefined,
    ),
    encoding,
  },
  run: (options) => Effect.flatMap(handlers, ({ learn }) => learn(options)),
})

export const forget = command({
  name: "forget",
  summary: "Erase the personal model.",
  examples: ["turnout forget"],
  parameters: {},
  run: () => Effect.flatMap(handlers, ({ forget }) => forget),
})
