/**
 * How often the embedded model is right, with NLP.js beside it on the same files, and what each strategy does to the
 * same conversations in the hook.
 *
 *     npm run bench:accuracy -- --prompts real.jsonl --intents intents/
 *
 * `--sources a/b,c/d` keeps the prompts of those repositories alone. `--without-peer` and `--without-replay` each
 * spare some minutes.
 */
import { parseArgs } from "node:util"
import { intentTable } from "./accuracy/intents.js"
import { promptTables } from "./accuracy/prompts.js"
import { replayTable } from "./accuracy/replay.js"

const { values } = parseArgs({
  options: {
    prompts: { type: "string" },
    sources: { type: "string" },
    intents: { type: "string" },
    "without-replay": { type: "boolean", default: false },
    "without-peer": { type: "boolean", default: false },
  },
})
const withPeer = !values["without-peer"]

if (values.prompts === undefined && values.intents === undefined) {
  console.error("expected --prompts FILE, --intents FOLDER or both")
  process.exitCode = 1
}
if (values.prompts !== undefined) console.log(await promptTables(values.prompts, values.sources?.split(","), withPeer))
if (values.prompts !== undefined && !values["without-replay"])
  console.log(replayTable(values.prompts, values.sources?.split(",")))
if (values.intents !== undefined) console.log(await intentTable(values.intents, withPeer))
