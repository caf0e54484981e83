import type { Steps } from "./agent.js"
import type { Tools } from "./drivers.js"

export const cartProject = {
  ".gitignore": "server.*\n",
  "package.json": JSON.stringify({ private: true, type: "module", scripts: { test: "node cart.test.js" } }),
  "cart.js": "export const total = (prices) => prices.reduce((sum, price) => sum + price, 0)\n",
  "cart.test.js": [
    'import assert from "node:assert"',
    'import { total } from "./cart.js"',
    "assert.equal(total([2, 3]), 5)",
    "",
  ].join("\n"),
}

/** Replaces one whole line. Some hosts let a file be edited only after it was read. */
export function* replaceLine(tools: Tools, path: string, before: string, after: string): Steps {
  yield tools.read(path)
  yield tools.replace(path, before, after)
}

/** A file that is more than a small change by itself. */
export const longFile = Array.from({ length: 30 }, (_, index) => `export const rate${index} = ${index}\n`).join("")
