import { command, onDemand } from "../../define.js"
import { argument, encoding, orElse } from "../../options.js"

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
  run: onDemand(async () => (await import("./learn.js")).learn),
})

export const forget = command({
  name: "forget",
  summary: "Erase the personal model.",
  examples: ["turnout forget"],
  parameters: {},
  run: onDemand(async () => (await import("./learn.js")).forget),
})
