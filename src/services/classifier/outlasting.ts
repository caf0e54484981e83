import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import { type CallError, isTransient } from "../../domain/classifier/remote/CallError.js"
import type { Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import type { Asking } from "./Answerer.js"

const defaultWaitMs = 1000

/**
 * Where an account's rate limit is below ours, calls compete for it, and some lose every retry. Such a call starts
 * over for as long as the server answers others meanwhile, so a batch ends whole and a dead server still ends it.
 */
export const outlastingRateLimits = <A>(live: Asking<A>): Effect.Effect<Asking<A>> =>
  Effect.map(Ref.make(0), (answers) => {
    const ask = (inquiry: Inquiry): Effect.Effect<A, CallError> =>
      Effect.gen(function* () {
        const before = yield* answers
        const lostToOthers = (error: CallError): Effect.Effect<boolean> =>
          Effect.map(answers, (now) => error.status === 429 && isTransient(error) && now > before)
        return yield* live.ask(inquiry).pipe(
          Effect.tap(() => Ref.update(answers, (count) => count + 1)),
          Effect.catchAll((error) =>
            Effect.if(lostToOthers(error), {
              onTrue: () => Effect.delay(ask(inquiry), error.retryAfterMs ?? defaultWaitMs),
              onFalse: () => error,
            }),
          ),
        )
      })
    return { preview: live.preview, ask }
  })
