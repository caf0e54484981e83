import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { Request } from "../../../domain/router/routing/Decision.js"
import type { PipelineId } from "../../../domain/router/routing/Pipeline.js"
import type { Remote } from "../../../domain/router/routing/Settings.js"

/** `reason` holds neither the key nor the prompt. */
export class RemoteFailed extends Data.TaggedError("RemoteFailed")<{
  readonly backend: string
  readonly reason: string
}> {
  override get message(): string {
    return `the remote layer (${this.backend}) failed: ${this.reason}`
  }
}

export interface RemotePick {
  readonly pipeline: PipelineId
  /** A chat model may give none. */
  readonly confidence: number | undefined
}

/** Asks Jev or a chat model which pipeline a prompt needs. */
export class RemoteClassifier extends Context.Tag("turnout/RemoteClassifier")<
  RemoteClassifier,
  { readonly pick: (remote: Remote, request: Request) => Effect.Effect<RemotePick, RemoteFailed> }
>() {}
