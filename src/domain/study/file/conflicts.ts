/** What a study file may not say, although each key has the right shape by itself. */

import { lookup } from "../../base/schema/Dictionary.js"
import type { Issue } from "../../base/schema/firstIssue.js"
import { didYouMean } from "../../base/text/nearest.js"
import { foldedName } from "../../tables/columns.js"
import { turnColumns } from "../../tables/Turn.js"
import { defaultConfidence } from "../record/Setup.js"
import { Role, seesPreviousDecision } from "../Variant.js"
import { httpConflicts } from "./httpConflicts.js"
import { continuesQuestion } from "./Study.js"
import type { StudyFile } from "./StudyFile.js"

/** Whether two of our names lead to one column of the data file, by way of `columns` or of another spelling. */
const sameColumn = ({ columns = {} }: StudyFile, one: string, other: string): boolean =>
  foldedName(lookup(columns, one) ?? one) === foldedName(lookup(columns, other) ?? other)

function* leaksInState(file: StudyFile): Iterable<Issue> {
  const barred = [
    ...Object.keys(file.questions).map((name) => [name, "is gold, which no classifier may be shown"] as const),
    ["assistant_message", "is the reply that followed the turn, and gives its answer away"],
    ["sketch", "is written with the gold in view"],
    ["previous_turn", "is added by V1, and would make V0 the same"],
    ["previous_decision", "is added by V2"],
  ] as const
  for (const [index, column] of (file.state ?? ["user_message"]).entries()) {
    const found = barred.find(([name]) => column === name || sameColumn(file, column, name))
    if (found) yield { path: ["state", index], problem: `${column} ${found[1]}` }
  }
}

function* backendConflicts(file: StudyFile, role: Role): Iterable<Issue> {
  const spec = file[role]
  if (spec === undefined) return
  const names = Object.keys(file.questions)
  const answerable = [...names, "confidence", continuesQuestion]
  for (const name of Object.keys(("answers" in spec && spec.answers) || {})) {
    const problem = `expected a question's name or confidence${didYouMean(name, answerable)}`
    if (!answerable.includes(name)) yield { path: [role, "answers", name], problem }
  }
  if (spec.backend === "http") yield* httpConflicts(spec, file.state ?? ["user_message"], role)
  if (spec.backend === "column") {
    const isGold = (column: string): boolean => names.some((name) => sameColumn(file, column, name))
    const problem = "is the gold itself; expected the column that production logged"
    if (isGold(spec.column)) yield { path: [role, "column"], problem }
    for (const [name, column] of Object.entries(spec.answers ?? {})) {
      if (isGold(column)) yield { path: [role, "answers", name], problem }
    }
  }
  if ("request" in spec && spec.request?.stream === true) {
    yield { path: [role, "request", "stream"], problem: "a study reads whole replies; leave it out" }
  }
  if ("request" in spec && spec.request?.messages !== undefined) {
    const problem = "would replace each row's state; name a file with the system prompt under prompt"
    yield { path: [role, "request", "messages"], problem }
  }
}

const textColumns = [...turnColumns.filter((name) => /message$|^previous_turn$/.test(name)), "sketch"]

/** The report prints the values of these columns. */
function* leaksInReport(file: StudyFile): Iterable<Issue> {
  const holdsText = (column: string): boolean =>
    textColumns.some((name) => column === name || sameColumn(file, column, name))
  const problem = "holds users' text, which no report may print"
  if (file.strata && holdsText(file.strata.column)) yield { path: ["strata", "column"], problem }
  for (const name of ["turn_id", "case_id", "gold_source"].filter(holdsText)) yield { path: ["columns", name], problem }
}

export function* conflicts(file: StudyFile): Iterable<Issue> {
  yield* leaksInState(file)
  yield* leaksInReport(file)
  for (const role of Role.literals) yield* backendConflicts(file, role)

  for (const name of Object.keys(file.questions)) {
    const path = ["questions", name]
    if (name === continuesQuestion) yield { path, problem: "V2 adds this question itself; word it under continuation" }
    // JavaScript lists such keys first, so another question than the file's first would be gated.
    if (/^\d+$/.test(name)) yield { path, problem: "expected a name that is not a number" }
  }

  const path = file.candidate.variants ? ["candidate", "variants"] : ["variants"]
  const listed = file.candidate.variants ?? file.variants
  if (listed?.every((variant) => variant === "V2-gold")) {
    yield { path, problem: "V2-gold is an upper bound and is never gated; expected another variant beside it" }
  }
  if (listed?.includes("V0") === false && file.anchor) yield { path, problem: "expected V0, which the anchor runs on" }
  if (listed?.some(seesPreviousDecision) && Object.values(file.questions)[0]?.type !== "choice") {
    yield { path, problem: "V2 passes on the previous choice, so the first question must be a choice" }
  }

  const { high = defaultConfidence.high, low = defaultConfidence.low } = file.confidence ?? {}
  if (low > high) yield { path: ["confidence"], problem: "expected low to be no more than high" }
}
