/** Draws a session. Neither a model's answer nor the reply that followed the turn is ever on the screen. */
import { ends } from "../../base/text/clip.js"
import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import { type Choice, choicesOf, hasKeys } from "./choices.js"
import { contextColumns, type Entry, referenceColumn } from "./Entry.js"
import { current, type LabellingSession, type Prompt } from "./LabellingSession.js"
import { clipped, padded, widest, wrapped } from "./lines.js"
import { wording } from "./wording.js"

export interface Size {
  readonly columns: number
  readonly rows: number
}

/** Text that fits the width and holds no escape code. */
export interface Line {
  readonly text: string
  readonly tone: "plain" | "strong" | "faint"
}

const line = (tone: Line["tone"], text: string): Line => ({ text, tone })

/** More of one text than a person will scroll through. */
const longestText = 8000
const searchRows = 7

interface Field {
  readonly tone: Line["tone"]
  readonly name: string
  readonly cell: unknown
}

/** The turn, with the message last: the end is what stays in view on a small screen. */
const turnLines = ({ study }: LabellingSession, { cells, previous }: Entry, columns: number): ReadonlyArray<Line> => {
  const words = wording[study.language]
  const field = (tone: Line["tone"], name: string, cell: unknown): Field => ({
    tone,
    name: clipped(name, columns / 4),
    cell,
  })
  const fields = [
    ...contextColumns(study).map((name) => field("faint", name, cellAt(cells, name))),
    ...(previous
      ? [field("plain", words.user, previous.user_message), field("plain", words.assistant, previous.assistant_message)]
      : [field("faint", "", words.firstTurn)]),
    field("strong", words.message, cells.user_message),
  ].filter(({ cell, tone }) => tone === "strong" || !isBlank(cell))
  const indent = widest(fields.map(({ name }) => name)) + 2
  return fields.flatMap(({ tone, name, cell }) =>
    wrapped(ends(cellText(cell).trim(), longestText), columns - indent).map((text, at) =>
      line(tone, padded(at === 0 ? name : "", indent) + text),
    ),
  )
}

const describedLines = (
  choices: ReadonlyArray<Choice>,
  mark: (choice: Choice, at: number) => string,
  columns: number,
): ReadonlyArray<string> => {
  const names = choices.map(({ label }) => clipped(String(label), columns - 4))
  return choices.map((choice, at) =>
    clipped(` ${mark(choice, at)} ${padded(names[at] ?? "", widest(names))}  ${choice.description}`.trimEnd(), columns),
  )
}

/** One label a line with its description, or, where that would crowd out the turn, the names in columns. */
const keyLines = (choices: ReadonlyArray<Choice>, { columns, rows }: Size): ReadonlyArray<string> => {
  const across = Math.ceil(choices.length / Math.max(3, rows - 13))
  if (across === 1) return describedLines(choices, ({ key }) => key ?? "", columns)
  const [down, width] = [Math.ceil(choices.length / across), Math.floor(columns / across)]
  const cells = choices.map(({ key, label }) => padded(clipped(` ${key} ${label}`, width), width))
  return Array.from({ length: down }, (_, row) => cells.filter((_, at) => at % down === row).join(""))
}

const askLines = (session: LabellingSession, entry: Entry, ask: Prompt, size: Size): ReadonlyArray<Line> => {
  const { study, task, typed, cursor } = session
  const words = wording[study.language]
  const short = (tone: Line["tone"], text: string): Line => line(tone, clipped(text, size.columns))
  if (ask._tag === "Sketch") {
    const error = task._tag === "Sketches" ? (task.errors.get(entry.id) ?? "") : ""
    const sketch = wrapped(`> ${typed}▏`, size.columns).slice(-searchRows)
    return [short("plain", error), short("strong", words.sketch), ...sketch.map((text) => line("plain", text))]
  }
  const reference = ask.name === study.gated.name ? cellAt(entry.cells, referenceColumn(study)) : undefined
  const title = [
    ...(isBlank(reference) ? [] : [short("faint", `${words.reference}: ${cellText(reference)}`)]),
    ...wrapped(clipped(`${ask.name}: ${cellText(ask.question.instructions)}`, 1.7 * size.columns), size.columns)
      .slice(0, 2)
      .map((text) => line("strong", text)),
  ]
  const choices = choicesOf(ask.question, typed)
  if (hasKeys(ask.question)) return [...title, ...keyLines(choices, size).map((text) => line("plain", text))]
  const first = Math.max(0, cursor - searchRows + 1)
  const shown = describedLines(
    choices.slice(first, first + searchRows),
    (_, at) => (first + at === cursor ? "›" : " "),
    size.columns,
  )
  return [
    ...title,
    short("plain", `${words.search}: ${typed}▏ (${choices.length || words.noMatch})`),
    ...shown.map((text, at) => line(first + at === cursor ? "strong" : "plain", text)),
  ]
}

/** The lines to show, and how far the turn's text could really be scrolled. */
export const screen = (session: LabellingSession, size: Size): { lines: ReadonlyArray<Line>; scroll: number } => {
  const words = wording[session.study.language]
  const short = (tone: Line["tone"], text: string): Line => line(tone, clipped(text, size.columns))
  const notice = wrapped(session.notice, size.columns)
    .slice(0, 2)
    .map((text) => line("plain", text))
  const now = current(session)
  if (now === undefined)
    return { lines: [short("strong", words.finished), ...notice, short("faint", words.lastKeys)], scroll: 0 }

  const { entry, ask } = now
  const keys = ask._tag === "Sketch" ? words.sketchKeys : hasKeys(ask.question) ? words.keys : words.searchKeys
  const below = [...askLines(session, entry, ask, size), ...notice, short("faint", keys)]
  const turn = turnLines(session, entry, size.columns)
  const room = Math.max(1, size.rows - below.length - 3)
  const hidden = Math.max(0, turn.length - room)
  const scroll = Math.min(session.scroll, hidden)
  const more = (arrow: string, count: number): Line => line("faint", count > 0 ? `${arrow} ${words.more} ${count}` : "")
  const lines = [
    short("faint", `${session.at + 1}/${session.entries.length} · ${entry.id}`),
    more(keys === words.searchKeys ? "PgUp" : "↑", hidden - scroll),
    ...turn.slice(hidden - scroll, turn.length - scroll),
    more(keys === words.searchKeys ? "PgDn" : "↓", scroll),
    ...below,
  ]
  return { lines, scroll }
}
