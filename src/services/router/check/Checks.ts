import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Evidence } from "../../../domain/router/check/Evidence.js"
import type { Receipt } from "../../../domain/router/check/Receipt.js"

export interface Project {
  readonly cwd: string
  /** The team's `check`. Where it is empty, the project's usual test command counts. */
  readonly teamCommands: ReadonlyArray<string>
}

/** What the hook knows of a project's checks. It never runs them. */
export class Checks extends Context.Tag("turnout/Checks")<
  Checks,
  {
    /** What `turnout check` would run, or undefined where it finds nothing. It reads files, and starts no process. */
    readonly commandFor: (project: Project) => Effect.Effect<string | undefined>
    /** What the receipts show about the code as it is now. */
    readonly evidence: (claim: Project & { readonly receipts: ReadonlyArray<Receipt> }) => Effect.Effect<Evidence>
  }
>() {}
