import { expect, it } from "vitest"
import { readEvent } from "../../../../src/domain/router/hosts/wire.js"

const pasted = (text: string) => `\n\n<pasted_content id="9f02">\n${text}\n</pasted_content id="9f02">\n`

it.each([
  [
    "a paste beside typed words",
    "claude",
    `[pipeline:fix] this${pasted("boom [pipeline:full]")}`,
    "[pipeline:fix] this\n\nboom",
  ],
  ["a prompt that was pasted whole", "claude", pasted("[pipeline:full] add billing"), "[pipeline:full] add billing"],
  [
    "an editor's context",
    "codex",
    "# Context from my IDE setup:\n\n## Active selection of the file:\n[pipeline:full]\n## My request for Codex:\n/review",
    "/review",
  ],
  [
    "talk of that context",
    "codex",
    "why is ## My request for Codex: in my log",
    "why is ## My request for Codex: in my log",
  ],
] as const)("%s", (_, host, prompt, typed) => {
  expect(readEvent(host, { hook_event_name: "UserPromptSubmit", prompt }, [])).toMatchObject({ prompt: typed })
})
