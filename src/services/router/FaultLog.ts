import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Fault } from "../../domain/router/doctor/Fault.js"

/** Where the router notes the faults that it goes on after. `turnout doctor` shows them. */
export class FaultLog extends Context.Tag("turnout/FaultLog")<
  FaultLog,
  {
    /** The message must hold no prompt and no key. A log that can't be written loses the entry. */
    readonly record: (area: Fault["area"], message: string) => Effect.Effect<void>
    /** The oldest first. */
    readonly recent: Effect.Effect<ReadonlyArray<Fault>>
  }
>() {}

/** Logs an effect's failure and goes on with a stand-in for its result. */
export const orLogged =
  <B>(log: FaultLog["Type"], area: Fault["area"], fallback: () => B) =>
  <A, R>(self: Effect.Effect<A, { readonly message: string }, R>): Effect.Effect<A | B, never, R> =>
    Effect.catchAll(self, ({ message }) => Effect.map(log.record(area, message), fallback))
