import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type {
  ContextEvent,
  HookAnswer,
  HookEvent,
  PromptEvent,
  StopEvent,
} from "../../../domain/router/hosts/HookEvent.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"

/** Starts pipelines and sees them through. On a fault of its own it logs it and lets the agent go on. */
export class PipelineController extends Context.Tag("turnout/PipelineController")<
  PipelineController,
  {
    /** Answers a prompt with a pipeline's first stage, the routing table or nothing. */
    readonly classify: (event: PromptEvent) => Effect.Effect<HookAnswer>
    /** Answers the end of a reply. An answer with an output blocks the stop. */
    readonly stop: (event: StopEvent) => Effect.Effect<HookAnswer>
    /** Tells the agent again where it stands, after a resume or a compaction. */
    readonly recap: (event: ContextEvent) => Effect.Effect<HookAnswer>
    /** Answers any event: those three, an edit, a subagent's end or the session's. The last three get no output. */
    readonly handle: (event: HookEvent) => Effect.Effect<HookAnswer>
    /** Ends the session's pipeline, and rests routing there until the next tag. */
    readonly cancel: (id: SessionId) => Effect.Effect<void, StoreError>
  }
>() {}
