import type { Row } from "./Row.js"
import type { Setup } from "./Setup.js"

/** What a run produces. Every figure and the verdict are functions of it alone. */
export interface StudyRecord {
  readonly setup: Setup
  readonly rows: ReadonlyArray<Row>
}
