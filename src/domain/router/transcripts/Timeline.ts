import { parseRow } from "../hosts/RawEvent.js"
import type { Line, Shape } from "./History.js"
import type { TranscriptEvent } from "./TranscriptEvent.js"

/** Takes a transcript line by line, and keeps the events that still stand after its rewrites and rewinds. */
export class Timeline {
  readonly #entries: Array<{ readonly key: string | undefined; readonly events: ReadonlyArray<TranscriptEvent> }> = []
  readonly #places = new Map<string, number>()
  #isSubagents = false
  #unknownLines = 0

  constructor(readonly shapes: ReadonlyArray<Shape>) {}

  get unknownLines(): number {
    return this.#unknownLines
  }

  get events(): ReadonlyArray<TranscriptEvent> {
    return this.#isSubagents ? [] : this.#entries.flatMap(({ events }) => events)
  }

  add(text: string): void {
    if (text.trim() === "") return
    const record = parseRow(text)
    const lines = this.shapes.reduce<Iterable<Line> | undefined>((found, read) => found ?? read(record), undefined)
    if (lines === undefined) this.#unknownLines++
    for (const line of lines ?? []) this.#apply(line)
  }

  /** Takes back the last entry, and says whether it held a prompt. */
  #undo(): boolean {
    const entry = this.#entries.pop()
    if (entry?.key !== undefined) this.#places.delete(entry.key)
    return entry?.events.some(({ _tag }) => _tag === "Prompt") ?? false
  }

  #rewindTo(key: string | undefined): void {
    while (key !== undefined && this.#places.has(key)) this.#undo()
  }

  #apply(line: Line): void {
    switch (line._tag) {
      case "Events": {
        const { key, events } = line
        if (line.branches) this.#rewindTo(key)
        const place = (key === undefined ? undefined : this.#places.get(key)) ?? this.#entries.length
        if (key !== undefined) this.#places.set(key, place)
        this.#entries[place] = { key, events }
        break
      }
      case "RewindTo":
        this.#rewindTo(line.key)
        break
      case "RollBack":
        for (let left = line.prompts; left > 0 && this.#entries.length > 0; ) if (this.#undo()) left--
        break
      case "Subagent":
        this.#isSubagents = true
        break
      default:
        this.#entries.push({ key: undefined, events: [line] })
    }
  }
}
