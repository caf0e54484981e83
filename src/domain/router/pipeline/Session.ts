import * as Schema from "effect/Schema"
import { languages } from "../../base/text/Language.js"
import { hostIds } from "../hosts/Host.js"
import { sources, strategies } from "../routing/Decision.js"
import { pipelineIds } from "../routing/Pipeline.js"
import { Change } from "./Change.js"
import { Run } from "./Run.js"

/** `findings` is a review that did its job and found faults, with no DEV to mend them. */
export const Outcome = Schema.Literal("passed", "findings", "failed")
export type Outcome = typeof Outcome.Type

export const State = Schema.Union(
  Schema.Struct({ status: Schema.Literal("IDLE") }),
  Schema.Struct({ status: Schema.Literal("ACTIVE"), run: Run }),
  Schema.Struct({
    status: Schema.Literal("COMPLETE"),
    run: Run,
    outcome: Outcome,
    lastSkipped: Schema.Boolean,
  }),
  Schema.Struct({ status: Schema.Literal("CANCELLED") }),
)
export type State = typeof State.Type

/** A run that is over. */
export const RunRecord = Schema.Struct({
  run: Run,
  outcome: Schema.Literal("passed", "findings", "failed", "lapsed", "cancelled"),
  lastSkipped: Schema.Boolean,
  /** How many files it edited. */
  files: Schema.Number,
})
export type RunRecord = typeof RunRecord.Type

/** A decision as a session remembers it: enough to find its row in the stats again. */
export const Classification = Schema.Struct({
  pipeline: Schema.Literal(...pipelineIds),
  confidence: Schema.Number,
  source: Schema.Literal(...sources),
  matchedRule: Schema.String,
  strategy: Schema.Literal(...strategies),
  /** Milliseconds since the epoch. */
  at: Schema.Number,
  corrected: Schema.Boolean,
})
export type Classification = typeof Classification.Type

/** All that the controller knows of one host session. It holds none of the user's text. */
export const Session = Schema.Struct({
  state: State,
  classification: Schema.optional(Classification),
  /** Kept when a tag follows a finished pipeline, so that the two can be traced. */
  previousClassification: Schema.optional(Classification),
  host: Schema.optional(Schema.Literal(...hostIds)),
  cwd: Schema.optional(Schema.String),
  language: Schema.Literal(...languages),
  /** When the newest prompt came, in milliseconds since the epoch. A slower, older one must not undo it. */
  promptedAt: Schema.Number,
  /** Stops that we have held since that prompt. */
  blocks: Schema.Number,
  /** The reply at the last of them, for a host that will send it again in front of the next. */
  heard: Schema.optional(Schema.Struct({ length: Schema.Number, digest: Schema.Number })),
  plan: Schema.Literal("none", "drafting", "approved"),
  /** Pointers sent since the table. Absent while the table is not in the agent's context. */
  pointers: Schema.optional(Schema.Number),
  /** Set when the context was compacted at a moment when the agent could not be told where it stands. */
  recapDue: Schema.Boolean,
  /** What we have sent with a prompt since the last stop. The host drops it if the user interrupts and edits the prompt. */
  unconfirmed: Schema.optional(
    Schema.Struct({ table: Schema.optional(Schema.Boolean), run: Schema.optional(Schema.Boolean) }),
  ),
  /** The edits that no check has taken on yet. */
  change: Schema.optional(Change),
  /** Whether an edit came since the last stop. */
  edited: Schema.optional(Schema.Boolean),
  /** Whether a change was raised since the newest prompt. */
  raised: Schema.optional(Schema.Boolean),
  /** Set in a fork whose host has not named the parent yet. */
  awaitsParent: Schema.optional(Schema.Boolean),
  lastRun: Schema.optional(RunRecord),
  /** How often in a row the remote layer has failed. */
  remoteFailures: Schema.optional(Schema.Number),
})
export type Session = typeof Session.Type

export const idle: State = { status: "IDLE" }

export const newSession: Session = {
  state: idle,
  language: "en",
  promptedAt: 0,
  blocks: 0,
  plan: "none",
  recapDue: false,
}

export const activeRun = ({ state }: Session): Run | undefined => (state.status === "ACTIVE" ? state.run : undefined)

const dayMillis = 24 * 60 * 60 * 1000

/** The previous turn is the user's own text, so it goes first: when the session ends, or else after a quiet day. */
export const isTurnExpired = (quietMillis: number): boolean => quietMillis > dayMillis

/** A pipeline that still runs may yet be resumed, so it is kept longer. */
export const isLongOver = ({ state }: Session, quietMillis: number): boolean =>
  quietMillis > (state.status === "ACTIVE" ? 90 : 14) * dayMillis
