/** A sitting at the labelling screen, as a pure function from keys to the edits that must be saved. */
import { lookup } from "../../base/schema/Dictionary.js"
import type { Label, Question } from "../../classifier/Question.js"
import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import type { Study } from "../file/Study.js"
import { choicesOf, hasKeys } from "./choices.js"
import { type Edit, type Entry, impliedLabels, labelEdit, refusalOf } from "./Entry.js"

export type Task =
  | { readonly _tag: "Labels"; readonly questions: ReadonlyArray<string> }
  /** `errors` says, by `turn_id`, what went wrong with each turn. */
  | { readonly _tag: "Sketches"; readonly errors: ReadonlyMap<string, string> }

export type Ask =
  { readonly _tag: "Label"; readonly name: string; readonly question: Question } | { readonly _tag: "Sketch" }

export type Command =
  "undo" | "skip" | "stop" | "enter" | "erase" | "left" | "right" | "up" | "down" | "pageUp" | "pageDown"
export type Key = Command | { readonly text: string }

/** What was done to the turn at an index: the edit that takes it back, or none for a skip. */
interface Deed {
  readonly at: number
  readonly inverse: Edit | undefined
}

export interface Sitting {
  readonly study: Study
  readonly task: Task
  /** The turns that were owed something when the sitting began. */
  readonly entries: ReadonlyArray<Entry>
  readonly at: number
  readonly history: ReadonlyArray<Deed>
  /** The search or the sketch so far. */
  readonly typed: string
  /** Which of a search's matches Enter picks. */
  readonly cursor: number
  /** Lines that the turn's text is scrolled back from its end. */
  readonly scroll: number
  readonly notice: string
}

export interface Step {
  /** None where the person stopped. */
  readonly sitting: Sitting | undefined
  readonly save?: Edit | undefined
}

export const owed = (study: Study, task: Task, entry: Entry): Ask | undefined => {
  if (task._tag === "Sketches") {
    const sketch = cellText(entry.cells.sketch).trim()
    const isOwed = sketch === "" ? task.errors.has(entry.id) : refusalOf(study, sketch, entry) !== undefined
    return isOwed ? { _tag: "Sketch" } : undefined
  }
  const name = task.questions.find((question) => isBlank(cellAt(entry.cells, question)))
  const question = name === undefined ? undefined : lookup(study.questions, name)
  return name === undefined || question === undefined ? undefined : { _tag: "Label", name, question }
}

const fresh = { typed: "", cursor: 0, scroll: 0, notice: "" }

export const begin = (study: Study, task: Task, entries: ReadonlyArray<Entry>): Sitting => ({
  ...fresh,
  study,
  task,
  entries: entries.filter((entry) => owed(study, task, entry) !== undefined),
  at: 0,
  history: [],
})

/** What is asked now; none past the last turn, where the person can still undo. */
export const current = ({ study, task, entries, at }: Sitting): { entry: Entry; ask: Ask } | undefined => {
  const entry = entries[at]
  const ask = entry && owed(study, task, entry)
  return entry && ask && { entry, ask }
}

/** Whether letters are text here, so that only the keys that aren't letters give commands. */
const takesText = (ask: Ask | undefined): boolean =>
  ask !== undefined && (ask._tag === "Sketch" || !hasKeys(ask.question))

const edited = ({ entries }: Sitting, at: number, edit: Edit | undefined): ReadonlyArray<Entry> => {
  const entry = entries[at]
  return entry && edit ? entries.with(at, { ...entry, cells: { ...entry.cells, ...edit.cells } }) : entries
}

const commit = (sitting: Sitting, entry: Entry, save: Edit, notice: string): Step => {
  const before = Object.fromEntries(Object.keys(save.cells).map((column) => [column, cellAt(entry.cells, column)]))
  const history = [...sitting.history, { at: sitting.at, inverse: { id: entry.id, cells: before } }]
  const next = { ...sitting, ...fresh, notice, history, entries: edited(sitting, sitting.at, save) }
  return { save, sitting: current(next) ? next : { ...next, at: next.at + 1 } }
}

const pick = (sitting: Sitting, entry: Entry, name: string, label: Label | undefined): Step => {
  if (label === undefined) return { sitting }
  const labels = { [name]: label, ...impliedLabels(sitting.study, { ...entry.cells, [name]: label }) }
  const notice = Object.entries(labels).map(([question, answer]) => `${question} = ${answer}`)
  return commit(sitting, entry, labelEdit(sitting.study, entry, labels), `✓ ${notice.join(", ")}`)
}

const enter = (sitting: Sitting, entry: Entry, ask: Ask): Step => {
  const typed = sitting.typed.trim()
  if (ask._tag === "Label") {
    const choice = takesText(ask) ? choicesOf(ask.question, typed)[sitting.cursor] : undefined
    return pick(sitting, entry, ask.name, choice?.label)
  }
  const refusal = typed === "" ? "" : refusalOf(sitting.study, typed, entry)?.[sitting.study.language]
  return refusal === undefined
    ? commit(sitting, entry, { id: entry.id, cells: { sketch: typed } }, "✓")
    : { sitting: { ...sitting, notice: refusal } }
}

const undo = (sitting: Sitting): Step => {
  const deed = sitting.history.at(-1)
  if (deed === undefined) return { sitting }
  const entries = edited(sitting, deed.at, deed.inverse)
  return {
    save: deed.inverse,
    sitting: { ...sitting, ...fresh, entries, at: deed.at, history: sitting.history.slice(0, -1) },
  }
}

const letterCommands = new Map<string, Command>([
  ["u", "undo"],
  ["s", "skip"],
  ["q", "stop"],
])
const pageLines = 5

export const press = (sitting: Sitting, key: Key): Step => {
  const now = current(sitting)
  const change = (fields: Partial<Sitting>): Step => ({ sitting: { ...sitting, ...fields } })
  const scrolled = (lines: number): Step => change({ scroll: Math.max(0, sitting.scroll + lines) })

  if (typeof key !== "string") {
    if (takesText(now?.ask)) return change({ typed: sitting.typed + key.text, cursor: 0, notice: "" })
    // Caps lock, or an input method's full-width digits, must not make a key go dead.
    const letter = key.text.normalize("NFKC").toLowerCase()
    const command = letterCommands.get(letter)
    if (command !== undefined) return press(sitting, command)
    if (now?.ask._tag !== "Label") return { sitting }
    return pick(
      sitting,
      now.entry,
      now.ask.name,
      choicesOf(now.ask.question, "").find((it) => it.key === letter)?.label,
    )
  }
  if (key === "left" || key === "right") {
    // Someone who is typing reaches for these to mend a typo, and must not lose the text for it.
    return sitting.typed === "" ? press(sitting, key === "left" ? "undo" : "skip") : { sitting }
  }
  if (key === "undo") return undo(sitting)
  if (key === "stop" || (key === "enter" && now === undefined)) return { sitting: undefined }
  if (now === undefined) return { sitting }
  switch (key) {
    case "skip":
      return change({
        ...fresh,
        at: sitting.at + 1,
        history: [...sitting.history, { at: sitting.at, inverse: undefined }],
      })
    case "enter":
      return enter(sitting, now.entry, now.ask)
    case "erase":
      return change({ typed: [...sitting.typed].slice(0, -1).join(""), cursor: 0 })
    case "pageUp":
    case "pageDown":
      return scrolled(key === "pageUp" ? pageLines : -pageLines)
    case "up":
    case "down": {
      const way = key === "up" ? -1 : 1
      if (now.ask._tag !== "Label" || hasKeys(now.ask.question)) return scrolled(-way)
      const last = choicesOf(now.ask.question, sitting.typed).length - 1
      return change({ cursor: Math.max(0, Math.min(last, sitting.cursor + way)) })
    }
  }
}
