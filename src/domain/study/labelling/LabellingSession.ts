/** A session at the labelling screen, as a pure function from keys to the edits that must be saved. */
import { lookup } from "../../base/schema/Dictionary.js"
import type { Label, Question } from "../../classifier/Question.js"
import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import type { Study } from "../file/Study.js"
import { choicesOf, hasKeys } from "./choices.js"
import { type Edit, type Entry, impliedLabels, labelEdit, refusalOf } from "./Entry.js"

export type LabellingTask =
  | { readonly _tag: "Labels"; readonly questions: ReadonlyArray<string> }
  /** `errors` says, by `turn_id`, what went wrong with each turn. */
  | { readonly _tag: "Sketches"; readonly errors: ReadonlyMap<string, string> }

export type Prompt =
  { readonly _tag: "Label"; readonly name: string; readonly question: Question } | { readonly _tag: "Sketch" }

export type Command =
  "undo" | "skip" | "stop" | "enter" | "erase" | "left" | "right" | "up" | "down" | "pageUp" | "pageDown"
export type Key = Command | { readonly text: string }

/** What was done to the turn at an index: the edit that takes it back, or none for a skip. */
interface HistoryItem {
  readonly at: number
  readonly inverse: Edit | undefined
}

export interface LabellingSession {
  readonly study: Study
  readonly task: LabellingTask
  /** The turns that lacked a label or a sketch when the session began. */
  readonly entries: ReadonlyArray<Entry>
  readonly at: number
  readonly history: ReadonlyArray<HistoryItem>
  /** The search or the sketch so far. */
  readonly typed: string
  /** Which of a search's matches Enter picks. */
  readonly cursor: number
  /** Lines that the turn's text is scrolled back from its end. */
  readonly scroll: number
  readonly notice: string
}

export interface KeyResult {
  /** None where the person stopped. */
  readonly session: LabellingSession | undefined
  readonly save?: Edit | undefined
}

/** What a turn still lacks: its first missing label, or its sketch. */
export const nextPrompt = (study: Study, task: LabellingTask, entry: Entry): Prompt | undefined => {
  if (task._tag === "Sketches") {
    const sketch = cellText(entry.cells.sketch).trim()
    const isNeeded = sketch === "" ? task.errors.has(entry.id) : refusalOf(study, sketch, entry) !== undefined
    return isNeeded ? { _tag: "Sketch" } : undefined
  }
  const name = task.questions.find((question) => isBlank(cellAt(entry.cells, question)))
  const question = name === undefined ? undefined : lookup(study.questions, name)
  return name === undefined || question === undefined ? undefined : { _tag: "Label", name, question }
}

const fresh = { typed: "", cursor: 0, scroll: 0, notice: "" }

export const startSession = (study: Study, task: LabellingTask, entries: ReadonlyArray<Entry>): LabellingSession => ({
  ...fresh,
  study,
  task,
  entries: entries.filter((entry) => nextPrompt(study, task, entry) !== undefined),
  at: 0,
  history: [],
})

/** What is asked now; none past the last turn, where the person can still undo. */
export const current = ({ study, task, entries, at }: LabellingSession): { entry: Entry; ask: Prompt } | undefined => {
  const entry = entries[at]
  const ask = entry && nextPrompt(study, task, entry)
  return entry && ask && { entry, ask }
}

/** Whether letters are text here, so that only the keys that aren't letters give commands. */
const takesText = (ask: Prompt | undefined): boolean =>
  ask !== undefined && (ask._tag === "Sketch" || !hasKeys(ask.question))

const edited = ({ entries }: LabellingSession, at: number, edit: Edit | undefined): ReadonlyArray<Entry> => {
  const entry = entries[at]
  return entry && edit ? entries.with(at, { ...entry, cells: { ...entry.cells, ...edit.cells } }) : entries
}

const commit = (session: LabellingSession, entry: Entry, save: Edit, notice: string): KeyResult => {
  const before = Object.fromEntries(Object.keys(save.cells).map((column) => [column, cellAt(entry.cells, column)]))
  const history = [...session.history, { at: session.at, inverse: { id: entry.id, cells: before } }]
  const next = { ...session, ...fresh, notice, history, entries: edited(session, session.at, save) }
  return { save, session: current(next) ? next : { ...next, at: next.at + 1 } }
}

const pick = (session: LabellingSession, entry: Entry, name: string, label: Label | undefined): KeyResult => {
  if (label === undefined) return { session }
  const labels = { [name]: label, ...impliedLabels(session.study, { ...entry.cells, [name]: label }) }
  const notice = Object.entries(labels).map(([question, answer]) => `${question} = ${answer}`)
  return commit(session, entry, labelEdit(session.study, entry, labels), `✓ ${notice.join(", ")}`)
}

const enter = (session: LabellingSession, entry: Entry, ask: Prompt): KeyResult => {
  const typed = session.typed.trim()
  if (ask._tag === "Label") {
    const choice = takesText(ask) ? choicesOf(ask.question, typed)[session.cursor] : undefined
    return pick(session, entry, ask.name, choice?.label)
  }
  const refusal = typed === "" ? "" : refusalOf(session.study, typed, entry)?.[session.study.language]
  return refusal === undefined
    ? commit(session, entry, { id: entry.id, cells: { sketch: typed } }, "✓")
    : { session: { ...session, notice: refusal } }
}

const undo = (session: LabellingSession): KeyResult => {
  const last = session.history.at(-1)
  if (last === undefined) return { session }
  const entries = edited(session, last.at, last.inverse)
  return {
    save: last.inverse,
    session: { ...session, ...fresh, entries, at: last.at, history: session.history.slice(0, -1) },
  }
}

const letterCommands = new Map<string, Command>([
  ["u", "undo"],
  ["s", "skip"],
  ["q", "stop"],
])
const pageLines = 5

export const press = (session: LabellingSession, key: Key): KeyResult => {
  const now = current(session)
  const change = (fields: Partial<LabellingSession>): KeyResult => ({ session: { ...session, ...fields } })
  const scrolled = (lines: number): KeyResult => change({ scroll: Math.max(0, session.scroll + lines) })

  if (typeof key !== "string") {
    if (takesText(now?.ask)) return change({ typed: session.typed + key.text, cursor: 0, notice: "" })
    // Caps lock, or an input method's full-width digits, must not make a key go dead.
    const letter = key.text.normalize("NFKC").toLowerCase()
    const command = letterCommands.get(letter)
    if (command !== undefined) return press(session, command)
    if (now?.ask._tag !== "Label") return { session }
    return pick(
      session,
      now.entry,
      now.ask.name,
      choicesOf(now.ask.question, "").find((it) => it.key === letter)?.label,
    )
  }
  if (key === "left" || key === "right") {
    // Someone who is typing reaches for these to mend a typo, and must not lose the text for it.
    return session.typed === "" ? press(session, key === "left" ? "undo" : "skip") : { session }
  }
  if (key === "undo") return undo(session)
  if (key === "stop" || (key === "enter" && now === undefined)) return { session: undefined }
  if (now === undefined) return { session }
  switch (key) {
    case "skip":
      return change({
        ...fresh,
        at: session.at + 1,
        history: [...session.history, { at: session.at, inverse: undefined }],
      })
    case "enter":
      return enter(session, now.entry, now.ask)
    case "erase":
      return change({ typed: [...session.typed].slice(0, -1).join(""), cursor: 0 })
    case "pageUp":
    case "pageDown":
      return scrolled(key === "pageUp" ? pageLines : -pageLines)
    case "up":
    case "down": {
      const way = key === "up" ? -1 : 1
      if (now.ask._tag !== "Label" || hasKeys(now.ask.question)) return scrolled(-way)
      const last = choicesOf(now.ask.question, session.typed).length - 1
      return change({ cursor: Math.max(0, Math.min(last, session.cursor + way)) })
    }
  }
}
