import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { CallError, callFaults, isRefusal } from "../../domain/classifier/remote/CallError.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import type { Asking } from "./Answerer.js"
import { ReplyCache } from "./ReplyCache.js"

/** The endpoint, the request in order (the model is in it), the sample's id and its repeat. */
const cacheKey = ({ preview }: Pick<Asking<unknown>, "preview">, inquiry: Inquiry): string =>
  JSON.stringify([preview(inquiry), inquiry.sample?.id, inquiry.sample?.repeat ?? 0])

/** A note that the service refused. It never stands in for a call: it lets a replay end as the live run did. */
const Refusal = Schema.Struct({
  fault: Schema.Literal(...callFaults),
  detail: Schema.String,
  status: Schema.optional(Schema.Number),
})

const cacheFailed = (error: { readonly message: string }): CallError =>
  new CallError({ fault: "cache-failed", detail: error.message })

interface Store<A> {
  /** The stored reply, or the refusal that was noted in its place. */
  readonly read: (key: string) => Effect.Effect<Option.Option<Either.Either<A, CallError>>, CallError>
  readonly keepReply: (key: string, reply: A) => Effect.Effect<void, CallError>
  readonly keepRefusal: (key: string, refusal: CallError) => Effect.Effect<void, CallError>
}

const makeStore = <A, I>(schema: Schema.Schema<A, I>): Effect.Effect<Store<A>, never, ReplyCache> =>
  Effect.map(ReplyCache, (cache) => {
    const decode = Schema.decodeUnknownOption(
      Schema.Union(Schema.Struct({ reply: schema }), Schema.Struct({ refusal: Refusal })),
    )
    return {
      read: (key) =>
        Effect.mapBoth(cache.get(key), {
          onFailure: cacheFailed,
          onSuccess: (stored) =>
            Option.map(Option.flatMap(stored, decode), (entry) =>
              "reply" in entry
                ? Either.right({ ...entry.reply, cached: true })
                : Either.left(new CallError(entry.refusal)),
            ),
        }),
      keepReply: (key, reply) => Effect.mapError(cache.put(key, { reply }), cacheFailed),
      keepRefusal: (key, { fault, detail, status }) =>
        Effect.mapError(cache.put(key, { refusal: { fault, detail, status } }), cacheFailed),
    }
  })

/** Lets callers with the same key share one run of an effect, for as long as it is under way. */
const singleFlight = <A, E>(): ((key: string, effect: Effect.Effect<A, E>) => Effect.Effect<A, E>) => {
  const flights = new Map<string, Deferred.Deferred<Exit.Exit<A, E>>>()
  const join = (key: string, effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.uninterruptibleMask((restore) =>
      Effect.flatMap(Deferred.make<Exit.Exit<A, E>>(), (own) => {
        const flight = flights.get(key)
        if (flight !== undefined) {
          // Where the first caller was interrupted, the next takes over.
          return restore(Effect.flatMap(flight, (exit) => (Exit.isInterrupted(exit) ? join(key, effect) : exit)))
        }
        flights.set(key, own)
        return Effect.onExit(restore(effect), (exit) => {
          flights.delete(key)
          return Deferred.succeed(own, exit)
        })
      }),
    )
  return join
}

/**
 * Asks only what the cache lacks, and stores each reply before it is returned. A failure is never an answer: the
 * call is made again next time. So is one whose stored reply `stillGood` turns down.
 */
export const caching = <A, I>(
  live: Asking<A>,
  schema: Schema.Schema<A, I>,
  stillGood: (reply: A) => boolean = () => true,
): Effect.Effect<Asking<A>, never, ReplyCache> =>
  Effect.map(makeStore(schema), (store) => {
    const shared = singleFlight<A, CallError>()
    const askAndKeep = (key: string, inquiry: Inquiry): Effect.Effect<A, CallError> =>
      // A reply that has arrived is paid for, so Ctrl-C waits until it is stored.
      Effect.uninterruptibleMask((restore) =>
        Effect.tapBoth(restore(live.ask(inquiry)), {
          onSuccess: (reply) => store.keepReply(key, reply),
          onFailure: (error) => (isRefusal(error) ? store.keepRefusal(key, error) : Effect.void),
        }),
      )
    return {
      preview: live.preview,
      ask: (inquiry) => {
        const key = cacheKey(live, inquiry)
        const storedOrAsked = Effect.flatMap(store.read(key), (stored) =>
          Option.match(Option.filter(Option.flatMap(stored, Either.getRight), stillGood), {
            onSome: Effect.succeed,
            onNone: () => askAndKeep(key, inquiry),
          }),
        )
        return shared(key, storedOrAsked)
      },
    }
  })

const notCached = ({ url }: Call): CallError =>
  new CallError({ fault: "not-cached", detail: `the cache holds no answer from ${url} to this request` })

/** Answers from the cache alone, and never makes a call. */
export const replaying = <A, I>(
  { preview }: Pick<Asking<A>, "preview">,
  schema: Schema.Schema<A, I>,
): Effect.Effect<Asking<A>, never, ReplyCache> =>
  Effect.map(makeStore(schema), (store) => ({
    preview,
    ask: (inquiry) =>
      Effect.flatMap(
        store.read(cacheKey({ preview }, inquiry)),
        Option.getOrElse((): Either.Either<A, CallError> => Either.left(notCached(preview(inquiry)))),
      ),
  }))
