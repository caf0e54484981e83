/** Puts a ReplyCache in front of a classifier, or in its place. */
import * as DateTime from "effect/DateTime"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Random from "effect/Random"
import * as RcMap from "effect/RcMap"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { CallError, callFaults, isRefusal } from "../../domain/classifier/remote/CallError.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import type { Asking } from "./Answerer.js"
import { ReplyCache } from "./ReplyCache.js"

/** How one backend's replies are filed. */
export interface Filing<A, I> extends Pick<Asking<A>, "preview"> {
  readonly schema: Schema.Schema<A, I>
  /** Where format 1 filed a reply under another key. One that is found there is copied to today's key. */
  readonly format1?: {
    readonly preview: (inquiry: Inquiry) => Call
    readonly upgrade: (reply: A, inquiry: Inquiry) => A
  }
}

export interface Reuse<A> {
  /** Asks again what earlier runs stored. Within this run, equal requests still share one call. */
  readonly fresh?: boolean | undefined
  /** Whether a reply that an earlier run stored may stand in for a call. */
  readonly accepts?: (reply: A, inquiry: Inquiry) => boolean
}

/** A note that the service refused. It never stands in for a call: it lets a replay end as the live run did. */
const Refusal = Schema.Struct({
  fault: Schema.Literal(...callFaults),
  detail: Schema.String,
  status: Schema.optional(Schema.Number),
})

/** The day on which an entry was stored, and a number that stands for the run that stored it. */
const origin = { day: Schema.String, run: Schema.optional(Schema.Number) }

type Entry<A> = Schema.Struct.Type<typeof origin> & ({ readonly reply: A } | { readonly refusal: typeof Refusal.Type })

const keyOf = (call: Call, { sample }: Inquiry): string => JSON.stringify([call, sample?.id, sample?.repeat ?? 0])

const cacheFailed = (error: { readonly message: string }): CallError =>
  new CallError({ fault: "cache-failed", detail: error.message })

interface Store<A> {
  readonly get: (key: string, inquiry: Inquiry) => Effect.Effect<Entry<A> | undefined, CallError>
  readonly put: (key: string, entry: Entry<A>) => Effect.Effect<void, CallError>
}

const makeStore = <A, I>({ schema, format1 }: Filing<A, I>): Effect.Effect<Store<A>, never, ReplyCache> =>
  Effect.map(ReplyCache, (cache) => {
    const decode = Schema.decodeUnknownOption(
      Schema.Union(Schema.Struct({ reply: schema, ...origin }), Schema.Struct({ refusal: Refusal, ...origin })),
    )
    const put: Store<A>["put"] = (key, entry) => Effect.mapError(cache.put(key, entry), cacheFailed)
    const read = (key: string): Effect.Effect<Entry<A> | undefined, CallError> =>
      Effect.mapBoth(cache.get(key), {
        onFailure: cacheFailed,
        onSuccess: (stored) => Option.getOrUndefined(Option.flatMap(stored, decode)),
      })
    const get: Store<A>["get"] = (key, inquiry) =>
      Effect.gen(function* () {
        const entry = yield* read(key)
        if (entry !== undefined || format1 === undefined) return entry
        const old = yield* read(keyOf(format1.preview(inquiry), inquiry))
        if (old === undefined || "refusal" in old) return old
        const upgraded = { ...old, reply: format1.upgrade(old.reply, inquiry) }
        return yield* Effect.as(put(key, upgraded), upgraded)
      })
    return { get, put }
  })

const today = Effect.map(DateTime.now, DateTime.formatIsoDate)

/**
 * Asks only what the cache lacks, and stores each reply before it is returned. A failure is never an answer: the
 * call is made again next time.
 */
export const withCache = <A, I>(
  ask: Asking<A>["ask"],
  filing: Filing<A, I>,
  { fresh = false, accepts = () => true }: Reuse<A> = {},
): Effect.Effect<Asking<A>, never, ReplyCache | Scope.Scope> =>
  Effect.gen(function* () {
    const store = yield* makeStore(filing)
    const run = yield* Random.next
    // Equal requests take turns, so all but the first find its reply stored.
    const locks = yield* RcMap.make({ lookup: (_key: string) => Effect.makeSemaphore(1) })

    const askAndStore = (key: string, inquiry: Inquiry): Effect.Effect<A, CallError> =>
      // A reply that has arrived is paid for, so Ctrl-C waits until it is stored.
      Effect.uninterruptibleMask((restore) =>
        Effect.tapBoth(restore(ask(inquiry)), {
          onSuccess: (reply) => Effect.flatMap(today, (day) => store.put(key, { reply, day, run })),
          onFailure: (error) => {
            const refusal = { fault: error.fault, detail: error.detail, status: error.status }
            return isRefusal(error) ? Effect.flatMap(today, (day) => store.put(key, { refusal, day })) : Effect.void
          },
        }),
      )

    const storedOrAsked = (key: string, inquiry: Inquiry): Effect.Effect<A, CallError> =>
      Effect.flatMap(store.get(key, inquiry), (entry) => {
        if (entry === undefined || "refusal" in entry) return askAndStore(key, inquiry)
        if (entry.run === run) return Effect.succeed({ ...entry.reply, cached: true })
        return !fresh && accepts(entry.reply, inquiry)
          ? Effect.succeed({ ...entry.reply, cached: true, cachedOn: entry.day })
          : askAndStore(key, inquiry)
      })

    return {
      preview: filing.preview,
      ask: (inquiry) => {
        const key = keyOf(filing.preview(inquiry), inquiry)
        return Effect.scoped(
          Effect.flatMap(RcMap.get(locks, key), (lock) => lock.withPermits(1)(storedOrAsked(key, inquiry))),
        )
      },
    }
  })

/** The query is left out, since some servers take a key there. */
export const notCached = ({ url }: Call): CallError =>
  new CallError({ fault: "not-cached", detail: `the cache holds no answer from ${url.split("?")[0]} to this request` })

/** Answers from the cache alone, and never makes a call. */
export const fromCache = <A, I>(filing: Filing<A, I>): Effect.Effect<Asking<A>, never, ReplyCache> =>
  Effect.map(makeStore(filing), (store) => ({
    preview: filing.preview,
    ask: (inquiry) => {
      const call = filing.preview(inquiry)
      return Effect.flatMap(store.get(keyOf(call, inquiry), inquiry), (entry) => {
        if (entry === undefined) return notCached(call)
        return "refusal" in entry
          ? new CallError(entry.refusal)
          : Effect.succeed({ ...entry.reply, cached: true, cachedOn: entry.day })
      })
    },
  }))
