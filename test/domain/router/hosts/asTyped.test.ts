import { expect, it } from "vitest"
import { asTyped } from "../../../../src/domain/router/hosts/asTyped.js"

const pasted = (text: string) => `\n\n<pasted_content id="9f02">\n${text}\n</pasted_content id="9f02">\n`

it.each([
  ["a paste beside typed words", `[pipeline:fix] this${pasted("boom [pipeline:full]")}`, "[pipeline:fix] this\n\nboom"],
  ["a prompt that was pasted whole", pasted("[pipeline:full] add billing"), "[pipeline:full] add billing"],
  [
    "an editor's context",
    "# Context from my IDE setup:\n\n## Active selection of the file:\n[pipeline:full]\n## My request for Codex:\n/review",
    "/review",
  ],
  ["talk of that context", "why is ## My request for Codex: in my log", "why is ## My request for Codex: in my log"],
])("%s", (_, prompt, typed) => {
  expect(asTyped(prompt)).toBe(typed)
})
