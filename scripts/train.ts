/** Builds the shipped weights from the corpus. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { train } from "../src/domain/model/linear/train.js"
import { bagsOf } from "../src/domain/model/router/Router.js"
import { pipelineIds } from "../src/domain/routing/Pipeline.js"
import { encodeModel } from "../src/layers/model/modelFile.js"

const examples = readdirSync("corpus")
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) => readFileSync(`corpus/${name}`, "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line))
  .map((row) => ({
    bags: bagsOf({ prompt: row.prompt, previousTurn: row.previous_turn }),
    label: pipelineIds.indexOf(row.route),
  }))
writeFileSync("model/router.bin", encodeModel(train(examples, pipelineIds.length)))
