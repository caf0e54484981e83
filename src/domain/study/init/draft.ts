/** The study file that `study init --from` writes. */

import * as Either from "effect/Either"
import { byText, groups } from "../../base/statistics/summaries.js"
import { languageOf } from "../../base/text/languageOf.js"
import { maxOptions } from "../../classifier/Question.js"
import { cellAt, cellText, isBlank, looseSpelling } from "../../tables/cells.js"
import { foldedName } from "../../tables/columns.js"
import type { TableRow } from "../../tables/Table.js"
import { noteColumns, turnColumns } from "../../tables/Turn.js"
import type { Columns } from "./chooseColumns.js"

/** The labels in a column. Spellings of one label, such as `Refund` and `refund`, go under the commonest. */
export const labelsIn = (
  rows: ReadonlyArray<TableRow>,
  column: string,
): Either.Either<ReadonlyArray<string>, string> => {
  const spelt = rows.map(({ cells }) => cellText(cellAt(cells, column)).trim()).filter((text) => !isBlank(text))
  const labels = groups(spelt, looseSpelling).flatMap(([, spellings]) =>
    groups(spellings, (text) => text)
      .toSorted(([, a], [, b]) => b.length - a.length)
      .slice(0, 1)
      .map(([text]) => text),
  )
  return labels.length >= 2 && labels.length <= maxOptions
    ? Either.right(labels.toSorted(byText))
    : Either.left(
        `expected 2 to ${maxOptions} labels in the column ${column}, and found ${labels.length}. --label names another`,
      )
}

/** Any text as one YAML value, in quotes where YAML could read it otherwise. */
const scalar = (text: string): string =>
  /^(\.\.\/)*[\p{L}_][\p{L}\p{N}_./-]*$/u.test(text) && !/^(null|true|false)$/i.test(text) ? text : JSON.stringify(text)

/** The label column's own name where that will do for a question, since the report prints it. */
const questionName = ({ label, text, incumbent }: Columns): string => {
  const taken = [...turnColumns, ...noteColumns, "confidence", text, incumbent ?? ""].map(foldedName)
  const own = label.toLowerCase().replace(/[\s.-]+/g, "_")
  return [own, "label", "gold"].find((name) => /^[a-z]\w*$/.test(name) && !taken.includes(foldedName(name))) ?? "class"
}

export interface Draft {
  /** The path of the team's file, from the study file. */
  readonly data: string
  readonly encoding: string | undefined
  readonly columns: Columns
  readonly labels: ReadonlyArray<string>
  readonly rows: ReadonlyArray<TableRow>
}

/** At the default of 0.5 no answer would count as unsure, and no model could meet the gate on low-confidence recall. */
const unsureOfTwo =
  "confidence: { low: 0.75 } # An answer is unsure under this. With two labels, 0.5 is already a toss-up."

export const studyText = ({ data, encoding, columns, labels, rows }: Draft): string => {
  const question = questionName(columns)
  const mapped = Object.entries({ user_message: columns.text, [question]: columns.label, ...columns.turns })
    .filter(([ours, theirs]) => ours !== theirs)
    .map(([ours, theirs]) => `  ${ours}: ${scalar(theirs)}`)
  const sample = rows.slice(0, 200).map(({ cells }) => languageOf(cellText(cellAt(cells, columns.text))))
  const isChinese = sample.filter((language) => language === "zh").length > sample.length / 2
  const incumbent =
    columns.incumbent === undefined
      ? [
          "# To compare with the classifier that runs today, name the column with its answers, and take out the gates below.",
          "# incumbent: { backend: column, column: logged_label }",
          "gates: { accuracy_margin: off, label_loss: off }",
        ]
      : [`incumbent: { backend: column, column: ${scalar(columns.incumbent)} } # The classifier that runs today.`]
  return [
    "# Is a classifier good enough for these texts? Find out with: turnout study run study.yaml",
    "format: 1",
    `language: ${isChinese ? "zh" : "en"} # The report's: en or zh.`,
    `data: ${scalar(data)} # turnout never changes this file.`,
    ...(encoding === undefined ? [] : [`encoding: ${scalar(encoding)}`]),
    ...(mapped.length > 0 ? ["columns: # Our name of a column, to the file's own.", ...mapped] : []),
    "labels: human # Write model here if a model made the labels.",
    "label_file: saved-labels.jsonl # Labels that you add or correct are kept here.",
    "",
    "# The classifier on trial. The local one learns from these rows, and is tested on rows that it has not seen.",
    "candidate: { backend: local, repeats: 1 }",
    "# candidate: { backend: jev, model: jev-1.13.0 } # Needs TYPESAFE_API_KEY. Try --dry-run first.",
    "# candidate: { backend: openai, model: your-model } # Needs OPENAI_API_KEY.",
    "",
    ...incumbent,
    ...(labels.length === 2 ? [unsureOfTwo] : []),
    "",
    "questions:",
    `  ${question}:`,
    "    type: choice",
    "    instructions: Which label fits `user_message`?",
    "    criteria: # For Jev or a chat model, write what a label means in place of its null.",
    ...labels.map((label) => `      ${scalar(label)}: null`),
    "",
  ].join("\n")
}
