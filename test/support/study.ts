import { readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import * as Either from "effect/Either"
import { makeDataset } from "../../src/domain/study/dataset/makeDataset.js"
import { parseStudy } from "../../src/domain/study/file/parseStudy.js"
import { cliPath, jsonLines, sandbox } from "./sandbox.js"

/** The smallest study with the spec's three questions and its invariant. JSON is YAML too. */
export const studyFile = (overrides: object = {}) => ({
  data: "turns.jsonl",
  questions: {
    intent: { type: "choice", instructions: "What is it?", criteria: { answer: null, event: null, unclear: null } },
    answer_class: { type: "choice", instructions: "Which?", criteria: { yes: null, no: null, none: null } },
    dated: { type: "noul", instructions: "Is there a date?" },
  },
  invariants: [{ unless: { intent: "answer" }, set: { answer_class: "none" } }],
  candidate: { backend: "jev", model: "jev-1.13.0" },
  ...overrides,
})

export const parse = (text: string) => parseStudy(text, { file: "study.yaml", name: "study", locate: (path) => path })

export const studyOf = (overrides?: object) =>
  Either.getOrThrowWith(parse(JSON.stringify(studyFile(overrides))), (e) => e)

export const readDataset = (rows: ReadonlyArray<Record<string, unknown>>, study = studyOf()) =>
  makeDataset(
    study,
    { file: "turns.jsonl", purpose: "data" },
    rows.map((cells, index) => ({ line: index + 1, cells })),
  )

export const datasetOf = (...input: Parameters<typeof readDataset>) =>
  Either.getOrThrowWith(readDataset(...input), (error) => error)

/** Turn `step` of a case, both counted from 1. Its id is `a1` for the first turn of case `a`. */
export const turn = (caseId: string, step: number, overrides: object = {}) => ({
  case_id: caseId,
  turn_id: `${caseId}${step}`,
  created_at: new Date(Date.UTC(2026, 8, 1, 0, step)).toISOString(),
  user_message: `said ${caseId}${step}.`,
  assistant_message: `replied ${caseId}${step}.`,
  intent: "answer",
  answer_class: "yes",
  dated: false,
  ...overrides,
})

/** `cases` cases of `steps` turns each. */
export const turns = (cases: number, steps: number, overrides = (_index: number): object => ({})) =>
  Array.from({ length: cases * steps }, (_, index) =>
    turn(`c${Math.floor(index / steps) + 1}-`, (index % steps) + 1, overrides(index)),
  )

/** A study on disk, run through the built command against the Jev at `url`. */
export const studyIn = (url: string, rows: ReadonlyArray<object>, overrides: object = {}) => {
  const box = sandbox()
  box.write("turns.jsonl", jsonLines(rows))
  box.write("study.yaml", JSON.stringify(studyFile(overrides)))
  const env = { TYPESAFE_BASE_URL: url, TYPESAFE_API_KEY: "canary-key" }
  const args = ["study", "run", "study.yaml", "--out", "out"]
  return {
    ...box,
    run: (flags: ReadonlyArray<string> = [], moreEnv: object = {}) =>
      box.turnout([...args, ...flags], { env: { ...env, ...moreEnv } }),
    startRun: () => box.start(process.execPath, [cliPath, ...args], { env }),
    report: (folder = "out") => JSON.parse(box.read(`${folder}/report.json`)),
    files: (folder: string) =>
      readdirSync(box.path(folder), { recursive: true, encoding: "utf8" })
        .map((name) => join(box.path(folder), name))
        .filter((file) => statSync(file).isFile()),
  }
}
