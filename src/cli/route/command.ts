import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { strategies } from "../../domain/routing/Decision.js"
import { describe } from "../help.js"
import { UsageError } from "../UsageError.js"

const text = (name: string, description: string): Options.Options<string | undefined> =>
  Options.text(name).pipe(Options.withDescription(description), Options.optional, Options.map(Option.getOrUndefined))

export const route = Command.make(
  "route",
  {
    words: Args.text({ name: "prompt" }).pipe(Args.withDescription("What you would type to the agent."), Args.repeated),
    json: Options.boolean("json").pipe(Options.withDescription("Print the decision as JSON.")),
    strategy: Options.choice("strategy", strategies).pipe(
      Options.withDescription("Who decides a prompt with no tag."),
      Options.optional,
      Options.map(Option.getOrUndefined),
    ),
    after: text("after", "The agent's previous reply, for a prompt that carries on from it."),
    batch: text("batch", "A file of { prompt, previous_turn?, id? } rows, or - for stdin. Prints one decision a line."),
    encoding: text("encoding", "The batch file's encoding, such as big5, where the guess is wrong."),
  },
  ({ words, batch, ...options }) =>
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
).pipe(
  describe(
    "Show which pipeline a prompt gets, and why. Stores nothing.",
    'turnout route "the login page is blank after a refresh"',
    'turnout route "yes, do it" --after "Want me to update the README?"',
    "turnout route --batch prompts.jsonl --strategy rules",
  ),
)
