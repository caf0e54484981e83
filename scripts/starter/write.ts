/** Writes the made-up rows of `examples/starter`. Seeded, so that it gives the same files each time. */
import { writeFileSync } from "node:fs"
import { PCGRandom } from "effect/Utils"
import { goodbyes, items, replies, topics } from "./phrases.js"

type Part = "train" | "turns"
type Intent = keyof typeof topics | "goodbye"

interface Turn {
  readonly kind: "opening" | "follow_up" | "ending"
  readonly user_message: string
  readonly assistant_message: string
  readonly intent: Intent
}

const random = new PCGRandom(7)
const intents = Object.keys(topics) as ReadonlyArray<keyof typeof topics>

const pick = <A>(choices: ReadonlyArray<A>): A => choices[random.integer(choices.length)] as A

const fill = (phrase: string): string =>
  phrase
    .replace(/\s+/g, " ")
    .replace("{item}", pick(items))
    .replace("{number}", String(10_000 + random.integer(90_000)))

/** Every third phrase is kept out of training, so that the study is scored on wordings that the model never saw. */
const say = (phrases: ReadonlyArray<string>, part: Part): string =>
  fill(pick(phrases.filter((_, index) => (index % 3 === 2) === (part === "turns"))))

const exchange = (part: Part): ReadonlyArray<Turn> => {
  const intent = pick(intents)
  const { openings, questions, closings } = topics[intent]
  const opening = { kind: "opening", user_message: say(openings, part), intent } as const
  const closing = fill(pick(closings))
  if (random.number() < 0.3) return [{ ...opening, assistant_message: closing }]
  const question = fill(pick(questions))
  const reply = say(/number\?|Which/.test(question) ? replies.toNumber : replies.toYesOrNo, part)
  return [
    { ...opening, assistant_message: question },
    { kind: "follow_up", user_message: reply, assistant_message: closing, intent },
  ]
}

const conversation = (part: Part): ReadonlyArray<Turn> => {
  const turns = [...exchange(part), ...(random.number() < 0.35 ? exchange(part) : [])]
  const user_message = say(goodbyes, part)
  const ending: Turn = { kind: "ending", user_message, assistant_message: "Glad to help.", intent: "goodbye" }
  return random.number() < 0.5 ? [...turns, ending] : turns
}

/** An imagined production classifier that sees no previous turn: mostly right, but left to guess at a follow-up. */
const logged = ({ kind, intent }: Turn): Intent =>
  random.number() < (kind === "follow_up" ? 0.2 : 0.9) ? intent : pick(intents)

const rows = (part: Part, cases: number): ReadonlyArray<object> =>
  Array.from({ length: cases }, (_, index) => index + 1).flatMap((number) =>
    conversation(part).map(({ kind, user_message, assistant_message, intent }, step) => ({
      case_id: `made-up-${part}-${number}`,
      turn_id: `${part}-${number}-${step + 1}`,
      created_at: new Date(Date.UTC(2026, 0, 5, number, step)).toISOString().replace(".000", ""),
      kind,
      user_message,
      assistant_message,
      ...(part === "turns" && { logged_intent: logged({ kind, user_message, assistant_message, intent }) }),
      intent,
    })),
  )

for (const [part, cases] of [
  ["train", 200],
  ["turns", 100],
] as const) {
  const text = rows(part, cases).map((row) => `${JSON.stringify(row)}\n`)
  writeFileSync(`examples/starter/${part}.jsonl`, text.join(""))
}
