import * as Effect from "effect/Effect"
import { strategies } from "../../../domain/router/routing/Decision.js"
import { command } from "../../define.js"
import { argument, encoding, flag, optionalChoice, optionalText, repeated } from "../../options.js"
import { UsageError } from "../../UsageError.js"

export const route = command({
  name: "route",
  summary: "Show which pipeline a prompt gets, and why. Stores nothing.",
  examples: [
    'turnout route "the login page is blank after a refresh"',
    'turnout route "yes, do it" --after "Want me to update the README?"',
    "turnout route --batch prompts.jsonl --strategy rules",
  ],
  parameters: {
    words: repeated(argument("prompt", "What you would type to the agent.")),
    json: flag("json", "Print the decision as JSON."),
    strategy: optionalChoice("strategy", strategies, "Who decides a prompt with no tag."),
    after: optionalText("after", "REPLY", "The agent's previous reply, for a prompt that carries on from it."),
    batch: optionalText(
      "batch",
      "FILE",
      "A file of { prompt, previous_turn?, id? } rows, or - for stdin. Prints one decision a line.",
    ),
    encoding,
  },
  run: ({ words, batch, ...options }) =>
    Effect.gen(function* () {
      if ((batch === undefined) === (words.length === 0)) {
        return yield* new UsageError({
          message: 'give either a prompt or a file: turnout route "PROMPT", or --batch FILE',
        })
      }
      if (batch === undefined) {
        const { routeOne } = yield* Effect.promise(() => import("./one.js"))
        return yield* routeOne(words.join(" "), options)
      }
      const { routeBatch } = yield* Effect.promise(() => import("./batch.js"))
      return yield* routeBatch(batch, options)
    }),
})
