import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Decision, Request } from "../../../domain/router/routing/Decision.js"

/** Picks the pipeline for a prompt. It stores nothing and can't fail: when unsure it leaves the choice to the agent. */
export class Classifier extends Context.Tag("turnout/Classifier")<
  Classifier,
  { readonly classify: (request: Request) => Effect.Effect<Decision> }
>() {}
