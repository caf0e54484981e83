import * as Either from "effect/Either"
import type { Line, LineReader, TranscriptEvent } from "./TranscriptEvent.js"

/** Takes a transcript line by line, and keeps the events that still stand after its rewrites and rewinds. */
export class Timeline {
  readonly #entries: Array<{ readonly key: string | undefined; readonly events: ReadonlyArray<TranscriptEvent> }> = []
  readonly #places = new Map<string, number>()
  #isSubagents = false
  #unknownLines = 0

  constructor(readonly readLine: LineReader) {}

  get unknownLines(): number {
    return this.#unknownLines
  }

  get events(): ReadonlyArray<TranscriptEvent> {
    return this.#isSubagents ? [] : this.#entries.flatMap(({ events }) => events)
  }

  add(text: string): void {
    if (text.trim() === "") return
    const record: unknown = Either.getOrUndefined(Either.try(() => JSON.parse(text)))
    for (const line of this.readLine(record)) this.#apply(line)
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
      case "Unknown":
        this.#unknownLines++
    }
  }
}
