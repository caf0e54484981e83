/** How long the embedded model takes: `npm run bench:model`. */

import * as Effect from "effect/Effect"
import { readCorpus } from "../scripts/model/corpus.js"
import { guess } from "../src/domain/router/model/EmbeddedModel.js"
import type { Request } from "../src/domain/router/routing/Decision.js"
import { readShipped } from "../src/layers/router/model/routeModelFile.js"

const model = Effect.runSync(readShipped)

/** The mean time of a guess in the quickest round, which other work on the machine disturbs least. */
const microseconds = (requests: ReadonlyArray<Request>): string => {
  const rounds = Array.from({ length: 40 }, () => {
    const started = performance.now()
    for (const request of requests) guess(model, request)
    return ((performance.now() - started) * 1000) / requests.length
  })
  return `${Math.min(...rounds).toFixed(0)} µs`
}

const corpus = readCorpus()
for (const language of ["en", "zh"]) {
  const rows = corpus.filter(({ lang }) => lang.startsWith(language))
  const replies = rows.map((row) => row.previous_turn?.assistant_message ?? "").join(" ")
  const prompts = rows
    .map(({ prompt }) => prompt)
    .filter(({ length }) => length >= 60 && length <= 100)
    .slice(0, 300)
  const afterReply = prompts.map((prompt, at) => ({
    prompt,
    previousTurn: { user_message: prompts.at(at - 1) ?? "", assistant_message: replies.slice(at * 50, at * 50 + 500) },
  }))
  console.log(`${language}, 80 characters: ${microseconds(prompts.map((prompt) => ({ prompt })))}`)
  console.log(`${language}, 80 characters after a reply of 500: ${microseconds(afterReply)}`)
}
console.log(`5 MB: ${microseconds([{ prompt: "add a retry to the upload. ".repeat(200_000) }])}`)
