import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Reply } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import type { Limits, RemoteSpec } from "../../domain/study/file/BackendSpec.js"
import type { Role } from "../../domain/study/Variant.js"
import type { Asking } from "../classifier/Answerer.js"

/** All that decides how a remote backend is called. */
export interface Remote {
  readonly role: Role
  readonly spec: RemoteSpec
  readonly limits: Limits
  /** The text of the spec's `prompt` file. */
  readonly prompt: string | undefined
}

/** Where the answers of remote backends come from: calls, a cache, or both. The entry point chooses the layer. */
export class RemoteAnswers extends Context.Tag("turnout/RemoteAnswers")<
  RemoteAnswers,
  {
    readonly makesCalls: boolean
    readonly open: (remote: Remote) => Effect.Effect<Asking<Reply>, SetupError, Scope.Scope>
  }
>() {}
