import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type { Answer, ContextEvent, PromptEvent, StopEvent } from "../../../domain/router/hosts/HookEvent.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"

/** Starts pipelines and sees them through. On a fault of its own it logs it and lets the agent go on. */
export class PipelineController extends Context.Tag("turnout/PipelineController")<
  PipelineController,
  {
    /** Answers a prompt with a pipeline's first stage, the routing table or nothing. */
    readonly classify: (event: PromptEvent) => Effect.Effect<Answer>
    /** Answers the end of a reply. An answer with an output blocks the stop. */
    readonly stop: (event: StopEvent) => Effect.Effect<Answer>
    /** Tells the agent again where it stands, after a resume or a compaction. */
    readonly recap: (event: ContextEvent) => Effect.Effect<Answer>
    /** Ends the session's pipeline, and rests routing there until the next tag. */
    readonly cancel: (id: SessionId) => Effect.Effect<void, StoreError>
  }
>() {}
