import * as fs from "node:fs"
import * as path from "node:path"
import * as Schema from "effect/Schema"
import { readJsonLines } from "../../scripts/model/corpus.js"
import type { Row } from "../../src/domain/study/record/Row.js"
import type { Report } from "../../src/domain/study/report/Report.js"
import type { Variant } from "../../src/domain/study/Variant.js"
import { cliPath, runNode, temporaryHome } from "../support/commands.js"

export const IntentRow = Schema.Struct({ turn_id: Schema.String, user_message: Schema.String, intent: Schema.String })

export interface LocalRun {
  /** Holds study.yaml and report/. */
  readonly folder: string
  readonly report: Report & { readonly rows: ReadonlyArray<Row> }
  readonly seconds: number
  readonly cpu: number
  readonly megabytes: number
}

/** Makes the command print what it used, threads included, as its last line. */
const printUsage = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))'

/** Runs a study of `local` as a user would, so the time and memory are the whole command's. */
export const runLocal = (data: string, train?: string, variant: Variant = "V0"): LocalRun => {
  const criteria = Object.fromEntries(readJsonLines(IntentRow, train ?? data).map(({ intent }) => [intent, null]))
  const questions = { intent: { type: "choice", criteria } }
  const study = { data, questions, candidate: { backend: "local", train }, variants: [variant], repeats: 1 }
  const folder = temporaryHome()
  fs.writeFileSync(path.join(folder, "study.yaml"), JSON.stringify(study))
  const args = ["--import", printUsage, cliPath, "study", "run", "study.yaml"]
  const { ms, stdout } = runNode({ args, env: { HOME: folder } })
  const usage: NodeJS.ResourceUsage = JSON.parse(stdout.trim().split("\n").at(-1) ?? "")
  return {
    folder,
    report: JSON.parse(fs.readFileSync(path.join(folder, "report/report.json"), "utf8")),
    seconds: ms / 1000,
    cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: Math.round(usage.maxRSS / 1024),
  }
}
